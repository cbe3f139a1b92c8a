#include "tests/engine/bindings/c/calls.hpp"

namespace isomarch::test {

TEST_CASE_METHOD(Gpu, "a volume is meshed, updated, coloured and read on the GPU") {
    auto about = sized<isomarch_context_info>();
    OK(isomarch_context_get_info(context, &about));
    CHECK(about.backend == backend);
    CHECK(std::string(about.renderer) != "");

    Ball ball;
    OwnedVolume volume;
    OwnedField field;
    OwnedSurface surface;
    OK(isomarch_volume_view(&ball.info, ball.samples.data(), volume.place()));
    OK(isomarch_field_from_volume(context, volume, field.place()));
    const isomarch_method method =
        GENERATE(as<int>(), ISOMARCH_METHOD_SCAN, ISOMARCH_METHOD_ATOMIC_GROUPED);
    OK(isomarch_surface_create(context, given(isomarch_surface_options{.method = method}),
                               surface.place()));
    context.place(); // Its objects keep it.

    for (float& sample : ball.samples)
        sample += 1;
    OK(isomarch_field_update(field, std::array{0, 0, 0}.data(), volume));
    OK(isomarch_surface_extract(surface, field, given(isomarch_extract_options{.level = 2})));
    OK(isomarch_surface_color_by_field(
        surface, field,
        given(isomarch_color_options{.range = {0, 8}, .colormap = ISOMARCH_COLORMAP_GREY})));
    OwnedPendingMesh pending;
    OK(isomarch_surface_read_async(surface, pending.place()));
    OwnedMesh mesh;
    OK(isomarch_pending_mesh_get(pending, mesh.place()));
    std::int32_t is_ready = 0;
    OK(isomarch_pending_mesh_is_ready(pending, &is_ready));
    CHECK(is_ready == 1);
    CHECK(is_about_a_ball(mesh, 5));
    CHECK(std::abs(arrays_of(mesh).values[0] - 2) < 0.01);
    CHECK(std::abs(arrays_of(mesh).colors[0] - 0.25) < 0.01);

    auto status = sized<isomarch_surface_status>();
    OK(isomarch_surface_get_status(surface, &status));
    CHECK(status.state == ISOMARCH_STATE_CURRENT);
    CHECK(status.triangles == arrays_of(mesh).triangle_count);
    CHECK((status.vertices > arrays_of(mesh).vertex_count) == (method != ISOMARCH_METHOD_SCAN));
    auto buffers = sized<isomarch_buffers>();
    OK(isomarch_surface_get_buffers(surface, &buffers));
    constexpr unsigned vulkans_three_floats = 106;
    constexpr unsigned opengls_float = 0x1406;
    CHECK(buffers.position.format == (wants_vulkan() ? vulkans_three_floats : opengls_float));
    CHECK((buffers.color.buffer != 0 && buffers.chunk_origin.buffer == 0));
}

TEST_CASE_METHOD(Gpu, "a shader is sampled, set and sampled again") {
    OwnedShader shader;
    check_refusal(isomarch_shader_create(context, "float map(vec3 p) { return q; }",
                                         given(isomarch_shader_options{.name = "mine"}),
                                         shader.place()),
                  ISOMARCH_ERROR_SHADER, "mine");
    OK(isomarch_shader_create(context,
                              "uniform float r = 1.0; float map(vec3 p) { return length(p) - r; }"
                              "vec3 color(vec3 p) { return vec3(1, 0, 0); }",
                              nullptr, shader.place()));
    const isomarch_bounds bounds{{-2, -2, -2}, {2, 2, 2}};
    OwnedField field;
    OK(isomarch_field_from_shader(context, shader, &bounds, 32, field.place()));
    const double radius = 1.5;
    OK(isomarch_shader_set(shader, "r", &radius, 1));
    OK(isomarch_field_resample(field, shader, nullptr));
    auto info = sized<isomarch_volume_info>();
    OK(isomarch_field_get_info(field, &info));
    CHECK((info.size[2] == 32 && info.inside == ISOMARCH_SIDE_BELOW));

    OwnedSurface surface;
    OwnedMesh mesh;
    OK(isomarch_surface_create(context, nullptr, surface.place()));
    OK(isomarch_surface_extract(surface, field, nullptr));
    OK(isomarch_surface_color_by_shader(surface, shader));
    OK(isomarch_surface_read(surface, mesh.place()));
    CHECK(is_about_a_ball(mesh, 1.5));
    CHECK(arrays_of(mesh).colors[0] == 1);
    auto buffers = sized<isomarch_buffers>();
    OK(isomarch_surface_get_buffers(surface, &buffers));
    CHECK(buffers.to_world[5] == 0.125);
}

} // namespace isomarch::test
