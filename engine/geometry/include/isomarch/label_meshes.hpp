#pragma once

#include <isomarch/finish.hpp>
#include <isomarch/labels.hpp>
#include <isomarch/tiles.hpp>

#include <cstddef>
#include <vector>

namespace isomarch {

struct LabelMesh {
    LabelValue label{};
    Mesh mesh{};
    /// The places in the list of the meshes that it shares a wall with.
    std::vector<std::size_t> neighbours{};
};

struct LabelMeshes {
    /// One for each label, in ascending order. That of a label which is absent is empty.
    std::vector<LabelMesh> parts{};
    /// Both as in FinishResult.
    bool stopped_short = false;
    double deviation = 0;
};

/// Meshes labels all at once, reading the volume slab by slab. Each mesh is a closed, oriented
/// manifold along the faces of its samples' boxes. Where two touch they have the very same
/// vertices, also after finishing, which keeps each one's volume.
///
/// The steps that drop shells apply to each label by itself, but leave it a cavity that another
/// label lines. `FinishOptions::simplify` is a fraction of all triangles together. Hollowing is
/// refused.
[[nodiscard]] LabelMeshes mesh_labels(const VolumeSource& source, std::vector<LabelValue> labels,
                                      const FinishOptions& finishing = {});

} // namespace isomarch
