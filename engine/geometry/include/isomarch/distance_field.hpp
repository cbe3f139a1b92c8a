#pragma once

#include <isomarch/mesh.hpp>
#include <isomarch/progress.hpp>
#include <isomarch/tiles.hpp>
#include <isomarch/volume.hpp>

#include <optional>

namespace isomarch {

struct DistanceFieldOptions {
    /// Samples along the longest side of the bounds.
    int resolution = 192;
    /// By default the model's own, with room for `offset` and `margin`.
    std::optional<Bounds> bounds{};
    /// The level that will be extracted: positive grows the model and negative shrinks it.
    double offset = 0;
    /// Samples of room on each side within the default bounds, at least 2. A blur needs its halo.
    int margin = 2;
    Progress progress{};
};

/// The float32 distance to a model's surface, in the model's space and units and negative inside,
/// at the samples of `Grid::dividing`. Extract it at `offset`, with a cap.
///
/// Inside is where the generalised winding number exceeds 1/2 in magnitude, within the model's own
/// bounds. So the model may be inside out, intersect itself or have holes. Holes are spanned, and
/// faces buried inside are ignored. A sheet that encloses nothing appears only with a positive
/// offset. Triangles that meet at their positions are first wound alike, and faces that are there
/// with both windings count once. A shell that faces inward is a cavity if it lies wholly within
/// the rest, and otherwise a part like any other.
///
/// Values within two samples of `offset` are measured; the rest are interpolated between
/// measurements up to 16 samples apart. Throws if the model has no extent or is not finite.
Volume distance_field(const Mesh& model, const DistanceFieldOptions& options = {});

/// The same samples, worked out box by box as they are read. A model that has holes or buried faces
/// first takes a byte for each sample of the whole, and keeps its surface at that resolution.
/// Progress is told of that, and of reading the whole.
[[nodiscard]] VolumeSource distance_source(const Mesh& model,
                                           const DistanceFieldOptions& options = {});

} // namespace isomarch
