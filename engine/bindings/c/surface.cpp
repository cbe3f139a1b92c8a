#include "engine/bindings/c/convert.hpp"
#include "engine/bindings/c/vulkan.hpp"

using namespace isomarch;
using namespace isomarch::c;

struct isomarch_surface {
    Surface object;
    Backend backend;
};

isomarch_status isomarch_surface_create(const isomarch_context* context,
                                        const isomarch_surface_options* options,
                                        isomarch_surface** surface) {
    return create(surface, [&] {
        const Context& gpu = context_of(context);
        const auto asked = read_struct(options, "options");
        const SurfaceOptions ours{choice(asked.method, all_methods, "method"),
                                  asked.vertex_capacity, asked.triangle_capacity};
        return isomarch_surface{Surface(gpu, ours), gpu.backend()};
    });
}

void isomarch_surface_destroy(isomarch_surface* surface) {
    delete surface;
}

isomarch_status isomarch_surface_extract(isomarch_surface* surface, const isomarch_field* field,
                                         const isomarch_extract_options* options) {
    return guarded([&] {
        required(surface, "surface")
            .object.extract(required(field, "field").object, from_c(options));
    });
}

isomarch_status isomarch_surface_color_by_field(isomarch_surface* surface,
                                                const isomarch_field* field,
                                                const isomarch_color_options* options) {
    return guarded([&] {
        const auto asked = read_struct(options, "options");
        const auto [low, high] = or_default(std::to_array(asked.range), {0, 1});
        const ColorScale scale(choice(asked.colormap, all_colormaps, "colormap"), low, high);
        const Sampling sampling = choice(
            asked.sampling, std::array{Sampling::automatic, Sampling::linear, Sampling::nearest},
            "sampling");
        required(surface, "surface")
            .object.color_by(required(field, "field").object, {scale, sampling});
    });
}

isomarch_status isomarch_surface_color_by_shader(isomarch_surface* surface,
                                                 const isomarch_shader* shader) {
    return guarded(
        [&] { required(surface, "surface").object.color_by(required(shader, "shader").object); });
}

isomarch_status isomarch_surface_get_status(const isomarch_surface* surface,
                                            isomarch_surface_status* status) {
    return guarded([&] {
        const SurfaceStatus ours = required(surface, "surface").object.status();
        write_struct(status,
                     {.vertices = ours.vertices,
                      .triangles = ours.triangles,
                      .gpu_bytes = ours.mesh_bytes + ours.working_bytes,
                      .state = int(ours.state)},
                     "status");
    });
}

isomarch_status isomarch_surface_get_buffers(const isomarch_surface* surface,
                                             isomarch_buffers* buffers) {
    return guarded([&] {
        const auto& [ours, backend] = required(surface, "surface");
        isomarch_buffers found =
            backend == Backend::vulkan ? vulkan_buffers(ours) : to_c(ours.buffers());
        copy_affine(ours.grid().to_world, found.to_world);
        write_struct(buffers, found, "buffers");
    });
}

isomarch_status isomarch_surface_read_async(const isomarch_surface* surface,
                                            isomarch_pending_mesh** pending) {
    return create(pending, [&] { return required(surface, "surface").object.read_async(); });
}

isomarch_status isomarch_surface_read(const isomarch_surface* surface, isomarch_mesh** mesh) {
    return create(mesh, [&] { return handle_of(required(surface, "surface").object.read()); });
}

isomarch_status isomarch_pending_mesh_is_ready(const isomarch_pending_mesh* pending,
                                               int32_t* is_ready) {
    return guarded(
        [&] { required(is_ready, "is_ready") = int(required(pending, "pending").object.ready()); });
}

isomarch_status isomarch_pending_mesh_get(const isomarch_pending_mesh* pending,
                                          isomarch_mesh** mesh) {
    return create(mesh, [&] { return handle_of(required(pending, "pending").object.get()); });
}

void isomarch_pending_mesh_destroy(isomarch_pending_mesh* pending) {
    delete pending;
}
