#pragma once

#include <isomarch/renderer.hpp>

namespace isomarch::viewer {

/// A plane across a world axis: where the slice is taken, and where the mesh may be cut open.
struct Section {
    int axis = 0;
    /// From 0 at the lower side of the scene's bounds to 1 at the upper.
    double share = 0.5;
    bool cuts = false;
    /// Keeps the upper side instead of the lower.
    bool flipped = false;

    double position(const Bounds& bounds) const;

    bool operator==(const Section&) const = default;
};

/// How the user wants meshes drawn.
struct Look {
    Coloring coloring = Coloring::plain;
    Float3 color = Style{}.color;
    bool shadows = true;
    bool faceted = false;
    bool wireframe = false;
    bool normals = false;
    bool box = false;
    Section section{};

    /// Without an occluder.
    Style style(const Bounds& bounds, int up_axis) const;
};

} // namespace isomarch::viewer
