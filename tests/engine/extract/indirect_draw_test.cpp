#include "compute/gl/program.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/gpu.hpp"
#include "tests/support/volumes.hpp"

#include <isomarch/surface.hpp>

#include <glm/geometric.hpp>

namespace isomarch::test {
namespace {

constexpr int image_size = 64;

constexpr const char* vertex_shader = R"(#version 450
layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 0) out vec3 shade;
out gl_PerVertex { vec4 gl_Position; };
void main() {
    gl_Position = vec4((position - 15.5) / 16.0, 1.0);
    shade = normal;
})";

constexpr const char* fragment_shader = R"(#version 450
layout(location = 0) in vec3 shade;
layout(location = 0) out vec4 colour;
void main() { colour = vec4(shade, 1.0); })";

/// Draws the normals of the front faces from +z, as a host would with its own objects.
std::vector<glm::vec4> draw_normals(const MeshBuffers& mesh) {
    gl::Device& device = gl::device_of(gpu());
    const gl::Api& gl = host_gl();
    const gl::Program vertex(device, GL_VERTEX_SHADER, {"vertex", vertex_shader});
    const gl::Program fragment(device, GL_FRAGMENT_SHADER, {"fragment", fragment_shader});
    const auto pipeline =
        gl::create(device, GL_PROGRAM_PIPELINE, gl.CreateProgramPipelines, "test");
    gl.UseProgramStages(pipeline.name(), GL_VERTEX_SHADER_BIT, vertex.handle());
    gl.UseProgramStages(pipeline.name(), GL_FRAGMENT_SHADER_BIT, fragment.handle());

    const auto array = gl::create(device, GL_VERTEX_ARRAY, gl.CreateVertexArrays, "test");
    GLuint location = 0;
    for (const AttributeLayout& layout : {mesh.position, mesh.normal}) {
        gl.EnableVertexArrayAttrib(array.name(), location);
        gl.VertexArrayAttribFormat(array.name(), location, layout.components, layout.type,
                                   GLboolean(layout.normalized), 0);
        gl.VertexArrayVertexBuffer(array.name(), location++, layout.buffer, GLintptr(layout.offset),
                                   layout.stride);
    }
    gl.VertexArrayElementBuffer(array.name(), mesh.index_buffer);

    const auto image = gl::create(device, GL_RENDERBUFFER, gl.CreateRenderbuffers, "test");
    const auto target = gl::create(device, GL_FRAMEBUFFER, gl.CreateFramebuffers, "test");
    gl.NamedRenderbufferStorage(image.name(), GL_RGBA32F, image_size, image_size);
    gl.NamedFramebufferRenderbuffer(target.name(), GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER,
                                    image.name());
    gl.BindFramebuffer(GL_FRAMEBUFFER, target.name());
    gl.Viewport(0, 0, image_size, image_size);
    gl.Clear(GL_COLOR_BUFFER_BIT);
    gl.Enable(GL_CULL_FACE);
    gl.BindProgramPipeline(pipeline.name());
    gl.BindVertexArray(array.name());
    gl.BindBuffer(GL_DRAW_INDIRECT_BUFFER, mesh.command_buffer);
    REQUIRE(mesh.command_offset == 0);
    gl.MultiDrawElementsIndirect(GL_TRIANGLES, mesh.index_type, nullptr, mesh.command_count,
                                 mesh.command_stride);

    std::vector<glm::vec4> pixels(std::size_t{image_size} * image_size);
    gl.ReadPixels(0, 0, image_size, image_size, GL_RGBA, GL_FLOAT, pixels.data());
    return pixels;
}

} // namespace

TEST_CASE("an indirect draw right after a per-frame extraction shows the new mesh", "[opengl]") {
    const Field field(gpu(), ball(32, 0));
    Surface surface(gpu(), {GENERATE(from_range(all_methods)), 20'000, 20'000});
    for (const float radius : {14.0F, 8.0F}) {
        surface.extract(field, {.level = radius, .mode = ExtractMode::per_frame});
        const std::vector<glm::vec4> pixels = draw_normals(surface.buffers());
        int wrong_pixels = 0;
        for (int i = 0; i < image_size * image_size; ++i) {
            const glm::vec2 p = (glm::vec2(i % image_size, i / image_size) - 31.5F) / 2.0F / radius;
            const float off_center = glm::length(p);
            const glm::vec4 expected =
                off_center < 1 ? glm::vec4(p, std::sqrt(1 - glm::dot(p, p)), 1) : glm::vec4(0);
            if (std::abs(off_center - 1) > 0.04F && glm::distance(pixels[i], expected) > 0.03F)
                ++wrong_pixels;
        }
        CHECK(wrong_pixels == 0);
    }
}

} // namespace isomarch::test
