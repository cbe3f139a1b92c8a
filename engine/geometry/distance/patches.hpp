#pragma once

#include "engine/geometry/mesh/shapes.hpp"

#include <vector>

namespace isomarch {

/// Triangles that hang together along edges which no third one shares, all wound the same way.
struct Patch {
    std::vector<Facet> facets;
    /// It has a border too short to matter, or none, and so an inside.
    bool is_shell = false;
    /// The model does not say which way it faces: it is wound both ways, or at random.
    bool is_unsure = false;
};

/// A model's patches, each wound as most of its area was. Unless a part is closed as the model
/// numbers its vertices, those at one position count as one. A face that is there with both
/// windings is kept once, or not at all if it is a wall between two solids.
std::vector<Patch> patches_of(const Mesh& model);

} // namespace isomarch
