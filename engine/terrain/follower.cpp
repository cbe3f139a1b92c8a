#include "engine/terrain/follower.hpp"

#include "compute/base/fail.hpp"
#include "engine/core/math.hpp"

#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/vector_relational.hpp>

#include <cmath>

namespace isomarch::terrain {
namespace {

constexpr double most_candidates = 1 << 21;

/// The least distance between points of two chunks, in chunks.
double gap(ivec3 a, ivec3 b) {
    return glm::length(dvec3(glm::max(glm::abs(a - b) - 1, 0)));
}

/// The chunks at most `reach` from `center` along each axis that overlap the bounds.
Block chunks_around(ivec3 center, double reach, const std::optional<Bounds>& within, double edge) {
    dvec3 first = dvec3(center) - std::floor(reach) - 1.0;
    dvec3 end = dvec3(center) + std::floor(reach) + 2.0;
    if (within) {
        const dvec3 lower = to_glm(within->lower);
        const dvec3 upper = to_glm(within->upper);
        if (!glm::all(glm::lessThan(lower, upper)))
            fail(ErrorCode::invalid_argument,
                 "the bounds to follow within are empty; put the lower corner first");
        first = glm::clamp(glm::floor(lower / edge), first, end);
        end = glm::clamp(glm::ceil(upper / edge), first, end);
    }
    const auto checked = [](dvec3 chunk) {
        return chunk_holding(
            sample_below(chunk * double{chunk_size}, "the rim of the followed chunks"));
    };
    return {checked(first), checked(end)};
}

} // namespace

void Follower::follow(ChunkMeshes& meshes, const Double3& point, const FollowOptions& options,
                      double spacing) {
    const ivec3 center = chunk_holding(sample_below(to_glm(point) / spacing, "the followed point"));
    if (last_ == std::pair(center, options))
        return;
    if (std::isnan(options.radius) || options.radius < 0)
        fail(ErrorCode::invalid_argument, "the radius to follow with must be 0 or more, not {}",
             options.radius);
    const double edge = chunk_size * spacing;
    const double radius = options.radius / edge;
    const Block candidates = chunks_around(center, radius, options.within, edge);
    if (candidates.count() > most_candidates)
        fail(ErrorCode::too_large,
             "a radius of {} spans {} chunks; use a smaller one, or a wider spacing",
             options.radius, candidates.count());

    // Chunks stay a little longer than they must, or pacing over a border would reload them.
    const Block kept = chunks_around(center, radius + 1, options.within, edge);
    std::vector<ChunkKey> leaving;
    for (const auto& [key, chunk] : meshes.loaded())
        if (gap(key.index, center) > radius + 1 ||
            kept.clipped_to({key.index, key.index + 1}).count() == 0)
            leaving.push_back(key);
    for (const ChunkKey& key : leaving)
        meshes.drop(key);

    for (const ivec3 index : candidates.members())
        if (gap(index, center) <= radius)
            meshes.load({index});
    meshes.load_outward_from(center);
    last_.emplace(center, options);
}

} // namespace isomarch::terrain
