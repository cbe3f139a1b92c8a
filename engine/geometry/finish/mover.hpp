#pragma once

#include "engine/geometry/finish/limits.hpp"
#include "engine/geometry/mesh/fans.hpp"

namespace isomarch {

/// Takes back as much of a move of all vertices from `starts` as did harm. Harm is a triangle that
/// has come too near another, or has got lower than the least height, or has turned over unless
/// it may.
void take_back_harm(Mesh& mesh, const std::vector<Double3>& starts, const Fans& fans,
                    const Limits& limits, bool may_turn_over);

} // namespace isomarch
