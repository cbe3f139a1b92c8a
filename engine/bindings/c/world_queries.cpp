// What can be asked of a world: its buffers, meshes, samples and rays.
#include "engine/bindings/c/convert.hpp"
#include "engine/bindings/c/vulkan.hpp"
#include "engine/bindings/c/world_handle.hpp"

#include <cmath>

using namespace isomarch;
using namespace isomarch::c;

struct isomarch_pending_hits {
    Pending<std::vector<std::optional<RayHit>>> object;
};

namespace {

isomarch_hit hit_of(const std::optional<RayHit>& ours) {
    if (!ours)
        return {};
    isomarch_hit hit{
        .is_hit = 1, .material = ours->material, .distance = ours->distance, .level = ours->level};
    std::ranges::copy(ours->position, hit.position);
    std::ranges::copy(ours->normal, hit.normal);
    std::ranges::copy(ours->chunk, hit.chunk);
    return hit;
}

isomarch_buffers opengl_buffers(World& world, const std::optional<Matrix4>& world_to_clip) {
    return to_c(world_to_clip ? world.culled_buffers(*world_to_clip) : world.buffers());
}

} // namespace

isomarch_status isomarch_world_get_buffers(isomarch_world* world, const double* world_to_clip,
                                           isomarch_buffers* buffers) {
    return guarded([&] {
        World& ours = required(world, "world").object;
        const std::optional view = if_given(reinterpret_cast<const Matrix4*>(world_to_clip));
        isomarch_buffers found = world->backend == Backend::vulkan ? vulkan_buffers(ours, view)
                                                                   : opengl_buffers(ours, view);
        copy_affine(ours.to_world(), found.to_world);
        write_struct(buffers, found, "buffers");
    });
}

isomarch_status isomarch_world_get_chunks(isomarch_world* world, const isomarch_chunk** chunks,
                                          size_t* count) {
    return guarded([&] {
        std::vector<isomarch_chunk>& kept = required(world, "world").chunks;
        kept.clear();
        for (const auto& [id, bounds] : world->object.chunks())
            kept.push_back({{id.index[0], id.index[1], id.index[2]}, id.level, to_c(bounds)});
        std::tie(required(chunks, "chunks"), required(count, "count")) =
            std::pair(kept.data(), kept.size());
    });
}

isomarch_status isomarch_world_read_mesh(const isomarch_world* world, const int32_t index[3],
                                         int32_t level, isomarch_pending_mesh** pending) {
    return create(pending, [&] {
        return required(world, "world").object.read_mesh({triple(index, "index"), level});
    });
}

isomarch_status isomarch_world_read_collider(const isomarch_world* world, const int32_t index[3],
                                             isomarch_pending_mesh** pending) {
    return create(pending, [&] {
        return required(world, "world").object.read_collider(triple(index, "index"));
    });
}

isomarch_status isomarch_world_wait_for_samples(isomarch_world* world,
                                                const isomarch_region* region,
                                                isomarch_volume** values,
                                                isomarch_volume** materials) {
    return create(values, [&] {
        const WorldSamples samples =
            required(world, "world").object.wait_for_samples(from_c(required(region, "region")));
        if (materials)
            *materials = new isomarch_volume{samples.materials};
        return samples.values;
    });
}

isomarch_status isomarch_world_cast_rays(isomarch_world* world, const isomarch_ray* rays,
                                         size_t count, isomarch_pending_hits** pending) {
    return create(pending, [&] {
        std::vector<Ray> ours;
        for (const isomarch_ray& ray : read_structs(rays, count, "rays"))
            ours.push_back({triple(ray.origin), triple(ray.direction),
                            or_default(ray.max_distance, HUGE_VAL)});
        return required(world, "world").object.cast_rays(ours);
    });
}

isomarch_status isomarch_pending_hits_is_ready(const isomarch_pending_hits* pending,
                                               int32_t* is_ready) {
    return guarded(
        [&] { required(is_ready, "is_ready") = int(required(pending, "pending").object.ready()); });
}

isomarch_status isomarch_pending_hits_get(const isomarch_pending_hits* pending, isomarch_hit* hits,
                                          size_t count) {
    return guarded([&] {
        const std::vector found = required(pending, "pending").object.get();
        if (count != found.size())
            fail(ErrorCode::invalid_argument, "`count` is {}, but there were {} rays", count,
                 found.size());
        std::vector<isomarch_hit> theirs(count);
        std::ranges::transform(found, theirs.begin(), hit_of);
        write_structs(hits, theirs, "hits");
    });
}

void isomarch_pending_hits_destroy(isomarch_pending_hits* pending) {
    delete pending;
}
