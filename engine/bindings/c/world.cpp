// Making, following, editing and updating a world.
#include "engine/bindings/c/convert.hpp"
#include "engine/bindings/c/world_handle.hpp"

#include <isomarch/world_file.hpp>

using namespace isomarch;
using namespace isomarch::c;

namespace {

std::shared_ptr<WorldStorage> file_at(const char* path) {
    return path ? open_world_file(path_from(path)) : nullptr;
}

WorldOptions world_options_from(const isomarch_world_options& asked, Backend backend) {
    WorldOptions ours{.fill = text_of(asked.fill),
                      .resources = from_c(asked.resources, asked.resource_count, backend),
                      .label = text_of(asked.label)};
    for (const auto& given : items(asked.parameters, asked.parameter_count, "parameters")) {
        const std::span values = items(given.values, given.count, "values");
        ours.parameters.push_back(
            {.name = &required(given.name, "name"), .value = {values.begin(), values.end()}});
    }
    ours.spacing = or_default(float(asked.spacing), ours.spacing);
    ours.levels = or_default(asked.levels, ours.levels);
    ours.loads_per_update = or_default(asked.loads_per_update, ours.loads_per_update);
    ours.gpu_budget = or_default(asked.gpu_budget, ours.gpu_budget);
    if (asked.within)
        ours.within = from_c(*asked.within);
    ours.storage = file_at(asked.path);
    return ours;
}

Brush brush_from(const isomarch_edit& edit) {
    const Double3 position = triple(edit.position);
    const Quaternion rotation = or_default(std::to_array(edit.rotation), {0, 0, 0, 1});
    switch (edit.shape) {
    case ISOMARCH_BRUSH_SPHERE: return SphereBrush{position, edit.radius};
    case ISOMARCH_BRUSH_BOX: return BoxBrush{position, triple(edit.half_size), rotation};
    case ISOMARCH_BRUSH_CAPSULE: return CapsuleBrush{position, triple(edit.end), edit.radius};
    case ISOMARCH_BRUSH_SHADER:
        return ShaderBrush{&required(edit.shader, "shader").object, position,
                           or_default(edit.scale, 1), rotation};
    default: fail(ErrorCode::invalid_argument, "`shape` cannot be {}", edit.shape);
    }
}

EditOptions edit_options_from(const isomarch_edit& edit) {
    using enum EditMode;
    return {choice(edit.mode, std::array{subtract, add, smooth, flatten, paint}, "mode"),
            or_default(edit.strength, 1),
            {triple(edit.plane_point), or_default(triple(edit.plane_normal), Plane{}.normal)},
            if_given(edit.material),
            edit.measures != 0};
}

isomarch_world_status last_status(isomarch_world& world) {
    const WorldStatus& ours = world.status;
    world.removed.clear();
    for (const RemovedVolume& removed : ours.removed)
        for (const auto& [material, volume] : removed.by_material)
            world.removed.push_back({removed.edit, std::uint64_t(material), volume});
    return {.state = int(ours.state),
            .has_changed = int(ours.has_changed),
            .chunks = ours.chunks,
            .vertices = ours.vertices,
            .triangles = ours.triangles,
            .gpu_bytes = ours.gpu_bytes,
            .detail_share = ours.detail_share,
            .changed_colliders = reinterpret_cast<const int32_t*>(ours.changed_colliders.data()),
            .changed_collider_count = ours.changed_colliders.size(),
            .pending_colliders = ours.pending_colliders,
            .removed = world.removed.data(),
            .removed_count = world.removed.size(),
            .waiting_calls = int(ours.waiting_calls),
            .can_undo = int(ours.can_undo),
            .can_redo = int(ours.can_redo),
            .has_unsaved_edits = int(ours.has_unsaved_edits),
            .saves = ours.saves,
            .storage_error = ours.storage_error.c_str()};
}

isomarch_status advance(isomarch_world* world, WorldStatus (World::*step)(),
                        isomarch_world_status* status) {
    return guarded([&] {
        if (status) // First, since a status lists each change only once.
            stated_size(status, "status");
        isomarch_world& ours = required(world, "world");
        ours.status = (ours.object.*step)();
        if (status)
            write_struct(status, last_status(ours), "status");
    });
}

} // namespace

isomarch_status isomarch_world_create(const isomarch_context* context,
                                      const isomarch_world_options* options,
                                      isomarch_world** world) {
    return create(world, [&] {
        const Context& gpu = context_of(context);
        return isomarch_world{
            World(gpu, world_options_from(read_struct(options, "options"), gpu.backend())),
            gpu.backend()};
    });
}

void isomarch_world_destroy(isomarch_world* world) {
    delete world;
}

isomarch_status isomarch_world_follow(isomarch_world* world, const isomarch_viewpoint* viewpoints,
                                      size_t count) {
    return guarded([&] {
        std::vector<Viewpoint> ours;
        for (const isomarch_viewpoint& given : read_structs(viewpoints, count, "viewpoints"))
            ours.push_back({triple(given.position),
                            or_default(given.distance, Viewpoint{}.distance),
                            or_default(given.detail, Viewpoint{}.detail)});
        required(world, "world").object.follow(ours);
    });
}

isomarch_status isomarch_world_collide_around(isomarch_world* world, const double* points,
                                              size_t count, double radius) {
    return guarded([&] {
        required(world, "world")
            .object.collide_around(items(reinterpret_cast<const Double3*>(points), count, "points"),
                                   radius);
    });
}

isomarch_status isomarch_world_edit(isomarch_world* world, const isomarch_edit* edit,
                                    uint64_t* number) {
    return guarded([&] {
        const auto asked = read_struct(&required(edit, "edit"), "edit");
        const std::uint64_t given =
            required(world, "world").object.edit(brush_from(asked), edit_options_from(asked));
        if (number)
            *number = given;
    });
}

isomarch_status isomarch_world_write_samples(isomarch_world* world, const int32_t origin[3],
                                             const isomarch_volume* samples, uint8_t material) {
    return guarded([&] {
        // A copy, since the edit may have to wait, and the volume may be a view.
        const Volume& given = required(samples, "samples").object;
        required(world, "world")
            .object.write_samples(triple(origin, "origin"), given.crop({{}, given.grid().size}),
                                  material);
    });
}

isomarch_status isomarch_world_checkpoint(isomarch_world* world) {
    return guarded([&] { required(world, "world").object.checkpoint(); });
}

isomarch_status isomarch_world_undo(isomarch_world* world) {
    return guarded([&] { required(world, "world").object.undo(); });
}

isomarch_status isomarch_world_redo(isomarch_world* world) {
    return guarded([&] { required(world, "world").object.redo(); });
}

isomarch_status isomarch_world_request_save(isomarch_world* world, const char* path) {
    return guarded([&] { required(world, "world").object.request_save(file_at(path)); });
}

isomarch_status isomarch_world_update(isomarch_world* world, isomarch_world_status* status) {
    return advance(world, &World::update, status);
}

isomarch_status isomarch_world_finish(isomarch_world* world, isomarch_world_status* status) {
    return advance(world, &World::finish, status);
}
