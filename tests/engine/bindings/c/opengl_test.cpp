#include "tests/engine/bindings/c/calls.hpp"

#include <EGL/egl.h>
#include <GL/glcorearb.h>

namespace isomarch::test {
namespace {

/// A host's own way to OpenGL.
template <typename Function>
Function host(const char* name) {
    return reinterpret_cast<Function>(eglGetProcAddress(name));
}

} // namespace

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
