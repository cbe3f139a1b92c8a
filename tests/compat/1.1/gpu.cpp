// Back ends, resources, Lipschitz bounds, colours and worlds, on OpenGL.
#include "world.hpp"

#include <isomarch/append_buffer.hpp>
#include <isomarch/context.hpp>
#include <isomarch/field.hpp>
#include <isomarch/field_shader.hpp>
#include <isomarch/renderer.hpp>
#include <isomarch/shader_resource.hpp>
#include <isomarch/surface.hpp>

#define EGL_NO_X11
#include <EGL/egl.h>

#define GL_GLEXT_PROTOTYPES
#include <GL/glcorearb.h>

#define GL(function) reinterpret_cast<decltype(&(function))>(eglGetProcAddress(#function))

namespace compat {
namespace {

BufferSlice upload(std::span<const std::byte> bytes) {
    GLuint buffer = 0;
    GL(glCreateBuffers)(1, &buffer);
    GL(glNamedBufferStorage)(buffer, GLsizeiptr(bytes.size()), bytes.data(), 0);
    return {buffer, 0, bytes.size()};
}

void members() {
    const GpuInfo g;
    CHECK(starts_with(g, g.backend, g.api_index, g.name, g.version, g.is_software, g.uuid));
    CHECK(g.backend == Backend::opengl && g.api_index == -1 && g.uuid.size() == 16);
    static_assert(name(Backend::opengl) == "opengl" && name(Backend::vulkan) == "vulkan");
    const ShaderResource r;
    CHECK(starts_with(r, r.name, r.buffer, r.texture, r.sampler) && r.texture + r.sampler == 0);
    const ShaderOptions o;
    CHECK(starts_with(o, o.name, o.entry, o.lipschitz, o.resources) && !o.lipschitz);
    const MeshBuffers b;
    CHECK(starts_with(b, b.position, b.normal, b.chunk_origin, b.index_buffer, b.index_type,
                      b.command_buffer, b.command_offset, b.command_count, b.command_stride,
                      b.generation, b.color, b.value, b.material_indices, b.material_weights));
    const Style s;
    CHECK(starts_with(s, s.coloring, s.color, s.back_color, s.strata_height, s.order_period,
                      s.faceted, s.wireframe, s.normal_steps, s.clip, s.fog_distance, s.fog_color,
                      s.occluder, s.opacity, s.material_colors));
    CHECK(s.opacity == 1 && s.material_colors.empty());
}

/// Draws into a new picture, and tells whether its middle is mostly red.
template <typename Draw>
bool is_drawn_red(Draw draw) {
    GLuint picture = 0;
    GLuint framebuffer = 0;
    GL(glCreateRenderbuffers)(1, &picture);
    GL(glNamedRenderbufferStorage)(picture, GL_RGBA8, 16, 16);
    GL(glCreateFramebuffers)(1, &framebuffer);
    GL(glNamedFramebufferRenderbuffer)(framebuffer, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER, picture);
    GL(glBindFramebuffer)(GL_FRAMEBUFFER, framebuffer);
    GL(glViewport)(0, 0, 16, 16);
    GL(glClear)(GL_COLOR_BUFFER_BIT);
    draw();
    std::array<GLubyte, 4> pixel{};
    GL(glReadPixels)(8, 8, 1, 1, GL_RGBA, GL_UNSIGNED_BYTE, pixel.data());
    return pixel[0] > pixel[1] + 16;
}

void buffers_and_colors() {
    const GpuInfo choice = Context::headless_gpus().at(0);
    const Context gpu = Context::headless_on(choice);
    CHECK(gpu.backend() == Backend::opengl && gpu.renderer() == choice.name);
    const AppendBuffer items(gpu, 4, 8);
    CHECK(items.whole().buffer == items.buffer() && items.whole().size >= items.items().size);

    const Volume volume = block(4);
    const Field field = Field::from_buffer(gpu, upload(volume.bytes()), volume.info());
    Surface surface(gpu);
    CHECK(surface.extract(field, {.level = 0.5}).vertices == 96);
    CHECK(surface.buffers().generation != 0 && surface.buffers().color.buffer == 0);
    surface.color_by(field);
    CHECK(surface.buffers().color.buffer != 0 && surface.buffers().value.buffer != 0);
    CHECK(is_near(surface.read().attribute(value_attribute)->values.at(0), 0.5, 0.01));
    surface.color_by(field, field, field, {.scale = ColorScale(Colormap::grey)});
    CHECK(is_near(surface.read().attribute(color_attribute)->values.at(1), 0.5, 0.02));

    surface.color_by(field, {.scale = ColorScale(std::vector<ColorStop>{{0, {1, 0, 0}}})});
    CHECK(is_drawn_red([&] {
        Renderer(gpu).draw(surface, Camera::framing(field.grid().bounds()),
                           {.coloring = Coloring::vertex_colors, .opacity = 0.9F});
    }));
}

void shaders() {
    const Context gpu = Context::headless();
    const std::array small{0.5F, 0.0F, 0.0F, 0.0F};
    const std::array large{1.0F, 0.0F, 0.0F, 0.0F};
    FieldShader shader(
        gpu, R"(// lipschitz: 1.5
            uniform uint steep = 1u;
            uniform mat2 turn = mat2(1.0);
            layout(std140) uniform Ball { float radius; };
            float map(vec3 p) { return float(steep) * (length(vec3(turn * p.xy, p.z)) - radius); }
            vec3 color(vec3 p) { return vec3(1.0, 0.5, 0.0); })",
        {.resources = {{.name = "Ball", .buffer = upload(std::as_bytes(std::span(small)))}}});
    CHECK(shader.lipschitz() == 1.5 && shader.has_color());
    CHECK(shader.parameters().at(0).kind == ShaderParameter::Kind::natural);
    shader.set("turn", {0, 1, -1, 0});
    shader.set_resource({.name = "Ball", .buffer = upload(std::as_bytes(std::span(large)))});
    const FieldPoint point = shader.probe()(std::vector<Double3>{{0, 0, 3}}, 0.1).at(0);
    CHECK(is_near(point.value, 2) && is_near(point.gradient[2], 1, 0.02));
    CHECK(find_bounds(shader).upper[0] >= 1 && find_bounds(shader).upper[0] < 2);
    CHECK(find_bounds(shader, 2).lower[2] <= -3);

    Field field(gpu, shader, Grid::dividing({{-2, -2, -2}, {2, 2, 2}}, 4));
    Surface surface(gpu);
    CHECK(surface.extract(field).vertices == 24);
    CHECK(!shader.read_excess_slope() && !shader.poll_excess_slope());
    Mesh mesh = surface.read();
    shader.color_by(mesh);
    CHECK(is_near(mesh.attribute(value_attribute)->values.at(0), 0.5, 0.01));
    surface.color_by(shader);
    CHECK(is_near(surface.read().attribute(color_attribute)->values.at(0), 1, 0.01));
    shader.set("steep", 2);
    field.update(shader);
    surface.extract(field);
    CHECK(shader.read_excess_slope() > 1.5);

    const FieldShader unbound(gpu, "// lipschitz: 1\nfloat map(vec3 p) { return p.x; }",
                              {.lipschitz = 0});
    CHECK(!unbound.lipschitz() && !unbound.has_color());
}

void worlds() {
    const Context gpu = Context::headless();
    World world(gpu, plain());
    world.follow(Viewpoint{});
    check_loading(world);
    CHECK(is_drawn_red([&] {
        Renderer(gpu).draw(world.buffers(), world.to_world(),
                           {.position = {16, 30, 30}, .target = {16, 10, 16}},
                           {.coloring = Coloring::materials,
                            .material_colors = std::vector<Float3>(4, {1, 0, 0})});
    }));
    check_editing(world);
    check_saving(gpu, std::move(world));
}

} // namespace
} // namespace compat

int main() {
    return compat::run({compat::members, compat::world_members, compat::buffers_and_colors,
                        compat::shaders, compat::worlds});
}
