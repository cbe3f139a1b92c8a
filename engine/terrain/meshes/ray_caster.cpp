#include "engine/terrain/meshes/ray_caster.hpp"

#include "compute/base/fail.hpp"
#include "compute/base/pieces.hpp"
#include "engine/core/math.hpp"
#include "engine/terrain/meshes/cast_ray.comp.hpp"

#include <glm/geometric.hpp>

#include <algorithm>
#include <cmath>

namespace isomarch::terrain {
namespace {

/// Most single rays take slots of one size.
constexpr std::size_t least_hit_bytes = 2048;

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

} // namespace

std::optional<double> GridRay::entry_into(const ChunkKey& chunk) const {
    const double half_edge = chunk.edge() / 2.0;
    const double reach =
        half_edge + chunk.step() / 64.0; // So that a hit on the border is not missed.
    const dvec3 center = dvec3(chunk.origin()) + half_edge - origin;
    double enters = 0;
    double leaves = length;
    for (int axis = 0; axis < 3 && enters <= leaves; ++axis) {
        if (std::isnormal(direction[axis])) {
            const double toward = std::copysign(reach, direction[axis]);
            enters = std::max(enters, (center[axis] - toward) / direction[axis]);
            leaves = std::min(leaves, (center[axis] + toward) / direction[axis]);
        } else if (std::abs(center[axis]) > reach) {
            return std::nullopt;
        }
    }
    return enters <= leaves ? std::optional(enters) : std::nullopt;
}

std::vector<std::optional<RayHit>> CastRays::nearest_hits() const {
    std::vector<std::optional<RayHit>> nearest(rays.size());
    for (std::size_t probe = 0; const ProbeHit& hit : hits.get<ProbeHit>(0, entries.size())) {
        const Entry& entry = entries[probe++];
        const GridRay& ray = rays[entry.ray];
        std::optional<RayHit>& best = nearest[entry.ray];
        const double distance = entry.distance + double{hit.depth} * entry.chunk.step();
        if (hit.depth < 0 || distance > ray.length || (best && distance * spacing > best->distance))
            continue;
        // The normals of a triangle's corners can cancel out on a thin wall.
        const vec3 normal = hit.normal == vec3(0) ? vec3(-ray.direction) : hit.normal;
        best = {to_array((ray.origin + distance * ray.direction) * spacing),
                to_array(glm::normalize(normal)),
                distance * spacing,
                to_array(entry.chunk.index),
                entry.chunk.level,
                std::uint8_t(hit.material)};
    }
    return nearest;
}

RayCaster::RayCaster(gpu::Device& device, const MeshPool& pool)
    : device_(device), pool_(pool), pass_(pool.program("cast_ray", shaders::cast_ray_comp)),
      probes_(device, "ray probes"), hits_(device, "ray hits", 16 * least_hit_bytes) {}

CastRays RayCaster::cast(std::span<const Ray> rays, double spacing, const Search& search) {
    std::vector<GridRay> grid_rays;
    std::vector<CastRays::Entry> entries;
    std::vector<Probe> probes;
    for (const Ray& given : rays) {
        const GridRay& ray = grid_rays.emplace_back(in_grid(given, spacing));
        const Axes axes = axes_of(frame_along(ray.direction));
        search(ray, [&](const ChunkKey& chunk, const Lodging& lodging) {
            const auto distance = lodging.command == 0 ? std::nullopt : ray.entry_into(chunk);
            if (!distance)
                return;
            const dvec3 start = ray.origin - dvec3(chunk.origin()) + *distance * ray.direction;
            entries.push_back({grid_rays.size() - 1, chunk, *distance});
            probes.push_back(
                {axes, start / double(chunk.step()), lodging.command, {}, 1 / float(chunk.step())});
        });
    }

    if (const std::size_t most = device_.limits.storage_block_bytes / sizeof(Probe);
        probes.size() > most)
        fail(ErrorCode::too_large,
             "the rays cross {} meshes, and {} is the most; cast fewer or shorter ones",
             probes.size(), most);
    gpu::Readback hits = hits_.take(std::max(probes.size() * sizeof(ProbeHit), least_hit_bytes));
    if (!probes.empty()) {
        const auto commands = device_.record();
        pool_.provide(*commands);
        commands->provide(
            {{"Probes", probes_.set(std::as_bytes(std::span(probes)))}, {"Hits", hits.range()}});
        const auto rows = pieces_covering<std::size_t>(probes.size(), gpu::max_groups_per_axis);
        commands->dispatch(pass_, {pieces_covering(probes.size(), rows), rows, 1});
        // Before a later update rewrites the meshes, or a later ray the hits.
        commands->barrier(gpu::Use::storage | gpu::Use::buffer_transfer);
    }
    hits.send();
    return {std::move(grid_rays), std::move(entries), spacing, std::move(hits)};
}

} // namespace isomarch::terrain
