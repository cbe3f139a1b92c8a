#include "engine/terrain/ray_caster.hpp"

#include "compute/base/fail.hpp"
#include "engine/core/math.hpp"
#include "engine/extract/delivery.hpp"
#include "engine/terrain/cast_ray.comp.hpp"

#include <glm/geometric.hpp>

#include <algorithm>
#include <cmath>

namespace isomarch::terrain {
namespace {

/// Most rays take slots of one size.
constexpr std::size_t least_hit_bytes = 1024;

/// A ray in grid space, with a direction of unit length.
struct GridRay {
    dvec3 origin;
    dvec3 direction;
    double length;
};

/// Where a ray enters a chunk.
struct Entry {
    ivec3 chunk;
    double distance;
};

GridRay in_grid(const Ray& ray, double spacing) {
    const dvec3 origin = to_glm(ray.origin) / spacing;
    sample_below(origin, "the ray's origin");
    const double length = glm::length(to_glm(ray.direction));
    if (!std::isnormal(length))
        fail(ErrorCode::invalid_argument, "a ray's direction must be finite and not zero");
    if (std::isnan(ray.max_distance) || ray.max_distance < 0)
        fail(ErrorCode::invalid_argument, "a ray's max_distance must be 0 or more, not {}",
             ray.max_distance);
    return {origin, to_glm(ray.direction) / length, ray.max_distance / spacing};
}

std::optional<double> entry_distance(const GridRay& ray, ivec3 chunk) {
    constexpr double half_edge = chunk_size / 2.0;
    constexpr double reach = half_edge + 1.0 / 64; // So that a hit on the border is not missed.
    const dvec3 center = dvec3(chunk * chunk_size) + half_edge - ray.origin;
    double enters = 0;
    double leaves = ray.length;
    for (int axis = 0; axis < 3 && enters <= leaves; ++axis) {
        if (std::isnormal(ray.direction[axis])) {
            const double toward = std::copysign(reach, ray.direction[axis]);
            enters = std::max(enters, (center[axis] - toward) / ray.direction[axis]);
            leaves = std::min(leaves, (center[axis] + toward) / ray.direction[axis]);
        } else if (std::abs(center[axis]) > reach) {
            return std::nullopt;
        }
    }
    return enters <= leaves ? std::optional(enters) : std::nullopt;
}

std::optional<RayHit> nearest_hit(const GridRay& ray, std::span<const Entry> entries,
                                  std::span<const ProbeHit> hits, double spacing) {
    std::optional<RayHit> nearest;
    double limit = ray.length;
    for (std::size_t probe = 0; probe < hits.size(); ++probe) {
        const double distance = entries[probe].distance + double{hits[probe].depth};
        if (hits[probe].depth < 0 || distance > limit)
            continue;
        limit = distance;
        // The normals of a triangle's corners can cancel out on a thin wall.
        const vec3 normal =
            hits[probe].normal == vec3(0) ? vec3(-ray.direction) : hits[probe].normal;
        nearest = {to_array((ray.origin + distance * ray.direction) * spacing),
                   to_array(glm::normalize(normal)), distance * spacing,
                   to_array(entries[probe].chunk)};
    }
    return nearest;
}

} // namespace

RayCaster::RayCaster(Context context)
    : context_(std::move(context)), device_(gpu::device_of(context_)),
      pass_(gpu::compute_program(device_, "cast_ray", shaders::cast_ray_comp)),
      probes_(device_, "ray probes"), hits_(device_, "ray hits", 16 * least_hit_bytes) {}

Pending<std::optional<RayHit>> RayCaster::cast(const ChunkMeshes& meshes, const Ray& ray,
                                               double spacing) {
    const GridRay grid_ray = in_grid(ray, spacing);
    const Axes axes = axes_of(frame_along(grid_ray.direction));
    std::vector<Entry> entries;
    std::vector<Probe> probes;
    for (const auto& [index, chunk] : meshes.loaded()) {
        if (chunk.room.size == 0)
            continue;
        if (const auto distance = entry_distance(grid_ray, index)) {
            const dvec3 origin = grid_ray.origin - dvec3(index * chunk_size);
            entries.push_back({index, *distance});
            probes.push_back({axes, origin + *distance * grid_ray.direction, chunk.slot});
        }
    }

    if (probes.size() > gpu::max_groups_per_axis)
        fail(ErrorCode::too_large, "the ray crosses {} meshes, and {} is the most; shorten it",
             probes.size(), gpu::max_groups_per_axis);
    gpu::Readback hits = hits_.take(std::max(probes.size() * sizeof(ProbeHit), least_hit_bytes));
    if (!probes.empty()) {
        const auto commands = device_.record();
        meshes.pool().provide(*commands);
        commands->provide(
            {{"Probes", probes_.set(std::as_bytes(std::span(probes)))}, {"Hits", hits.range()}});
        commands->dispatch(pass_, {probes.size(), 1, 1});
        // Before a later update rewrites the meshes, or a later ray the hits.
        commands->barrier(gpu::Use::storage | gpu::Use::buffer_transfer);
    }
    hits.send();
    return deliver(context_, hits, [=](const gpu::Readback& arrived) {
        return nearest_hit(grid_ray, entries, arrived.get<ProbeHit>(0, entries.size()), spacing);
    });
}

} // namespace isomarch::terrain
