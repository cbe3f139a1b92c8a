#include "engine/terrain/world/colliders.hpp"

#include "compute/base/fail.hpp"
#include "engine/core/math.hpp"

#include <cmath>

namespace isomarch::terrain {
namespace {

constexpr double most_around_a_point = 4096;
/// In samples. Colliders stay a little longer than they must, or pacing would reload them.
constexpr double lingering = 8;

} // namespace

bool Colliders::surround(std::span<const Double3> points, double radius, double spacing) {
    if (std::isnan(radius) || radius < 0)
        fail(ErrorCode::invalid_argument, "the radius of colliders must be 0 or more, not {}",
             radius);
    const double reach = radius / spacing;
    ChunkSet wanted;
    for (const Double3& point : points) {
        const dvec3 center = to_glm(point) / spacing;
        sample_below(center, "the point to collide around");
        const Block near = extent_.around(center, reach + lingering, 0);
        if (near.count() > most_around_a_point)
            fail(ErrorCode::too_large, "a radius of {} spans {} colliders, and {} is the most",
                 radius, near.count(), most_around_a_point);
        for (const ChunkKey& chunk : near.keys())
            if (extent_.has(chunk) &&
                distance_to(chunk, center) <= reach + (has(chunk) ? lingering : 0))
                wanted.insert(chunk);
    }

    for (const ChunkKey& chunk : wanted)
        if (!has(chunk)) {
            loader_.acquire(chunk, true);
            pending_.insert(chunk);
        }
    for (const ChunkKey& chunk : chunks_)
        if (!wanted.contains(chunk)) {
            if (pending_.erase(chunk) == 0)
                note_if_not_empty(chunk);
            loader_.release(chunk);
        }
    chunks_.swap(wanted);
    return chunks_.size() < wanted.size();
}

void Colliders::note_if_not_empty(const ChunkKey& chunk) {
    if (meshes_.lodging_of(chunk).command != 0)
        changed_.push_back(chunk);
}

void Colliders::update(std::span<const ChunkKey> changed) {
    for (const ChunkKey& chunk : changed)
        if (has(chunk) && !pending_.contains(chunk))
            changed_.push_back(chunk);
    std::erase_if(pending_, [&](const ChunkKey& chunk) {
        if (!meshes_.is_in_step(chunk))
            return false;
        note_if_not_empty(chunk);
        return true;
    });
}

} // namespace isomarch::terrain
