#pragma once

#include "engine/geometry/mesh/fans.hpp"

namespace isomarch {

/// Moves all of a mesh's vertices at once, except where that would crush a triangle.
class Mover {
public:
    /// A triangle is crushed if it gets lower than `min_height` or, unless it `may_turn_over`,
    /// comes to face the other way.
    Mover(Mesh& mesh, double min_height, bool may_turn_over);

    const Fans& fans() const { return fans_; }
    /// Where the vertices are to go. Set each that is ever to move, before each `move`.
    std::vector<Double3>& goals() { return goals_; }
    void move();

private:
    bool is_crushed(const Triangle& triangle) const;

    Mesh& mesh_;
    double min_height_;
    bool may_turn_over_;
    Fans fans_;
    std::vector<Double3> goals_;
    std::vector<std::uint8_t> crushed_;
};

} // namespace isomarch
