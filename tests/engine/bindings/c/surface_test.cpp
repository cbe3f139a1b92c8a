#include "tests/engine/bindings/c/calls.hpp"

#include <EGL/egl.h>
#include <GL/glcorearb.h>

namespace isomarch::test {
namespace {

using OwnedField = Owned<isomarch_field, isomarch_field_destroy>;
using OwnedSurface = Owned<isomarch_surface, isomarch_surface_destroy>;

/// A host's own way to OpenGL.
template <typename Function>
Function host(const char* name) {
    return reinterpret_cast<Function>(eglGetProcAddress(name));
}

} // namespace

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
    const isomarch_method method = GENERATE(as<int>(), ISOMARCH_SCAN, ISOMARCH_ATOMIC_GROUPED);
    OK(isomarch_surface_create(context, given(isomarch_surface_options{.method = method}),
                               surface.place()));
    context.place(); // Its objects keep it.

    for (float& sample : ball.samples)
        sample += 1;
    OK(isomarch_field_update(field, std::array{0, 0, 0}.data(), volume));
    OK(isomarch_surface_extract(surface, field, given(isomarch_extract_options{.level = 2})));
    OK(isomarch_surface_color_by_field(
        surface, field, given(isomarch_color_options{.range = {0, 8}, .colormap = ISOMARCH_GREY})));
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
    CHECK((status.vertices > arrays_of(mesh).vertex_count) == (method != ISOMARCH_SCAN));
    auto buffers = sized<isomarch_buffers>();
    OK(isomarch_surface_get_buffers(surface, &buffers));
    constexpr unsigned vulkans_three_floats = 106;
    CHECK(buffers.position.format == (wants_vulkan() ? vulkans_three_floats : GL_FLOAT));
    CHECK((buffers.color.buffer != 0 && buffers.chunk_origin.buffer == 0));
}

TEST_CASE_METHOD(Gpu, "a shader is sampled, set and sampled again") {
    OwnedShader shader;
    check_refusal(isomarch_shader_create(context, "float map(vec3 p) { return q; }",
                                         given(isomarch_shader_options{.name = "mine"}),
                                         shader.place()),
                  ISOMARCH_SHADER, "mine");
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
    CHECK((info.size[2] == 32 && info.inside == ISOMARCH_BELOW));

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

TEST_CASE_METHOD(Gpu, "a host of OpenGL gives its objects, and reads ours", "[opengl]") {
    OwnedContext attached;
    OK(isomarch_context_attach_opengl(eglGetProcAddress, attached.place()));
    const Ball ball;
    const std::uint64_t bytes = 4 * ball.samples.size();
    GLuint buffer = 0;
    host<PFNGLCREATEBUFFERSPROC>("glCreateBuffers")(1, &buffer);
    host<PFNGLNAMEDBUFFERSTORAGEPROC>("glNamedBufferStorage")(buffer, GLsizeiptr(bytes),
                                                              ball.samples.data(), 0);
    GLuint texture = 0;
    host<PFNGLCREATETEXTURESPROC>("glCreateTextures")(GL_TEXTURE_3D, 1, &texture);
    host<PFNGLTEXTURESTORAGE3DPROC>("glTextureStorage3D")(texture, 1, GL_R32F, 17, 19, 21);
    host<PFNGLTEXTURESUBIMAGE3DPROC>("glTextureSubImage3D")(texture, 0, 0, 0, 0, 17, 19, 21, GL_RED,
                                                            GL_FLOAT, ball.samples.data());

    std::array<OwnedField, 3> fields;
    const isomarch_buffer_slice slice{buffer, 0, bytes};
    OK(isomarch_field_from_buffer(attached, &slice, &ball.info, fields[0].place()));
    OK(isomarch_field_from_texture(attached, texture, nullptr, fields[1].place()));
    const auto resource = sized<isomarch_resource>({.name = "image", .texture = texture});
    OwnedShader shader;
    OK(isomarch_shader_create(
        attached,
        "// bounds: 0 0 0 17 19 21\nuniform sampler3D image;"
        "float map(vec3 p) { return -texelFetch(image, ivec3(p), 0).x; }",
        given(isomarch_shader_options{.resources = &resource, .resource_count = 1}),
        shader.place()));
    OK(isomarch_shader_set_resource(shader, &resource));
    OK(isomarch_field_from_shader(attached, shader, nullptr, 21, fields[2].place()));

    OwnedSurface surface;
    OwnedMesh mesh;
    OK(isomarch_surface_create(attached, nullptr, surface.place()));
    for (const OwnedField& field : fields) {
        OK(isomarch_surface_extract(surface, field, nullptr));
        OK(isomarch_surface_read(surface, mesh.place()));
        CHECK(is_about_a_ball(mesh, 6));
    }

    auto buffers = sized<isomarch_buffers>();
    OK(isomarch_surface_get_buffers(surface, &buffers));
    const auto read = host<PFNGLGETNAMEDBUFFERSUBDATAPROC>("glGetNamedBufferSubData");
    std::uint32_t index_count = 0;
    read(GLuint(buffers.command_buffer), GLintptr(buffers.command_offset), 4, &index_count);
    CHECK(index_count == 3 * arrays_of(mesh).triangle_count);
    float normal_x = 0;
    read(GLuint(buffers.normal.buffer), GLintptr(buffers.normal.offset + buffers.normal.stride), 4,
         &normal_x);
    CHECK(std::abs(normal_x - arrays_of(mesh).normals[3]) < 1e-6);
}

} // namespace isomarch::test
