#pragma once

#include "engine/geometry/mesh/quadric.hpp"
#include "engine/geometry/simplify/simplify.hpp"
#include "engine/geometry/simplify/tolerance_guard.hpp"
#include "engine/geometry/simplify/volume_budget.hpp"

namespace isomarch {

/// What a vertex carries from one pass of simplifying to the next.
struct VertexRecord {
    /// About `Pass::origin`, or survey coordinates would swamp it.
    Quadric quadric;
    bool on_border = false;
    /// How often a collapse here has had to be undone.
    std::uint8_t faults = 0;
};

/// What the blocks of one pass share. Each changes only what belongs to its free vertices.
struct Pass {
    Collapsible mesh;
    /// Null for a plain mesh.
    const Walls* walls;
    const SimplifyGoal& goal;
    const Limits& limits;
    glm::dvec3 origin;
    std::vector<VertexRecord>& records;
    const std::vector<VolumeBudget>& budgets;
    /// Null without a tolerance.
    ToleranceGuard* guard;
    /// The latest collapse at each vertex, counted from 1 in its block's history; or 0.
    std::vector<std::uint32_t> last_step = std::vector<std::uint32_t>(mesh.mesh().positions.size());
};

} // namespace isomarch
