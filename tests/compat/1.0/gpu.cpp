// Fields, surfaces, the renderer and the primitives, in a host's context.
#include "check.hpp"

#include <isomarch/append_buffer.hpp>
#include <isomarch/buffer_slice.hpp>
#include <isomarch/camera.hpp>
#include <isomarch/context.hpp>
#include <isomarch/extract_in_tiles.hpp>
#include <isomarch/field.hpp>
#include <isomarch/field_shader.hpp>
#include <isomarch/mesh_buffers.hpp>
#include <isomarch/occluder.hpp>
#include <isomarch/pending.hpp>
#include <isomarch/prefix_sum.hpp>
#include <isomarch/renderer.hpp>
#include <isomarch/surface.hpp>

#define EGL_NO_X11
#include <EGL/egl.h>

#define GL_GLEXT_PROTOTYPES
#include <GL/glcorearb.h>

#define GL(function) reinterpret_cast<decltype(&(function))>(eglGetProcAddress(#function))

namespace compat {
namespace {

constexpr const char* ball = R"(// bounds: -2 -2 -2 2 2 2
    uniform float radius = 1.0; // range: 0 2
    uniform ivec2 shift;
    uniform bool hollow;
    float ball(vec3 p) { return (hollow ? -1.0 : 1.0) * (length(p - vec3(shift, 0)) - radius); })";

GLuint read_uint(unsigned buffer, std::size_t offset) {
    GLuint value = 0;
    GL(glGetNamedBufferSubData)(buffer, GLintptr(offset), sizeof value, &value);
    return value;
}

void contexts() {
    const Context own = Context::headless();
    void* (*const as_data)(const char*) = [](const char* name) {
        return reinterpret_cast<void*>(eglGetProcAddress(name));
    };
    Context::Function (*const as_function)(const char*) = eglGetProcAddress;
    static_assert(std::copyable<Context> && std::copyable<Pending<Mesh>>);
    static_assert(
        can_move<Field, FieldShader, Surface, Occluder, Renderer, AppendBuffer, PrefixSum>);
    CHECK(Context::attach(as_function).renderer() == own.renderer());
    CHECK(Context::attach(as_data).version() == own.version());
    CHECK(own.is_software() || own.renderer().find("llvmpipe") == std::string::npos);
}

void surfaces() {
    const Context gpu = Context::headless();
    Field field(gpu, block(4));
    Surface first(
        gpu,
        SurfaceOptions{.method = Method::scan, .vertex_capacity = 100, .triangle_capacity = 200});
    Surface surface = std::move(first);
    const SurfaceStatus status = surface.extract(field, {.level = 0.5});
    CHECK(status.state == SurfaceState::current && status.vertices == 96 &&
          status.triangles == 188);
    CHECK(status.mesh_bytes > 0 && status.working_bytes > 0);
    CHECK(surface.method() == Method::scan && surface.grid() == field.grid());

    const MeshBuffers buffers = surface.buffers();
    for (const AttributeLayout& layout : {buffers.position, buffers.normal})
        CHECK(layout.buffer != 0 && layout.stride > 0 && layout.components >= 3 &&
              layout.type != 0);
    CHECK(AttributeLayout{}.offset == 0 && !AttributeLayout{}.normalized);
    CHECK(buffers.chunk_origin.buffer == 0 && buffers.index_buffer != 0 && buffers.index_type != 0);
    CHECK(buffers.command_count == 1 && buffers.command_stride >= 0);
    CHECK(read_uint(buffers.command_buffer, buffers.command_offset) == 3 * 188);

    const Pending<Mesh> before = surface.read_async();
    field.update({0, 0, 0}, block(1));
    surface.extract(field, {.level = 0.5, .mode = ExtractMode::per_frame});
    CHECK(before.get().triangles.size() == 188 && before.ready());
    const std::size_t triangles = surface.read().triangles.size();
    CHECK(surface.status().triangles == triangles);
    CHECK(surface.status().state != SurfaceState::pending);
    CHECK(surface.status().state != SurfaceState::too_large);

    Surface cramped(gpu);
    cramped.extract(Field(gpu, block(40)), {.level = 0.5, .mode = ExtractMode::per_frame});
    const bool is_empty = cramped.read().triangles.empty();
    CHECK(is_empty == (cramped.status().state == SurfaceState::over_capacity));
}

void host_textures() {
    const Context gpu = Context::headless();
    GLuint texture = 0;
    GL(glCreateTextures)(GL_TEXTURE_3D, 1, &texture);
    GL(glTextureStorage3D)(texture, 1, GL_R32F, 8, 8, 8);
    GL(glTextureSubImage3D)(texture, 0, 0, 0, 0, 8, 8, 8, GL_RED, GL_FLOAT,
                            block(4).bytes().data());
    const Field field = Field::from_texture(
        gpu, texture,
        TextureOptions{.to_world = {}, .slope = -2, .intercept = 1, .inside = Side::below});
    CHECK(Surface(gpu).extract(field).vertices == 96);
    CHECK(Field::from_texture(gpu, texture).info().type == SampleType::float32);
}

void shaders() {
    const Context gpu = Context::headless();
    FieldShader shader(gpu, ball, ShaderOptions{.name = "ball.glsl", .entry = "ball"});
    CHECK(shader.entry() == "ball" && shader.bounds().upper == Double3{2, 2, 2});
    const std::vector<ShaderParameter>& found = shader.parameters();
    CHECK(found.at(0).name == "radius" && found[0].kind == ShaderParameter::Kind::real);
    CHECK(found[0].value == std::vector{1.0} && found[0].range == std::array{0.0, 2.0});
    CHECK(found.at(1).kind == ShaderParameter::Kind::integer);
    CHECK(found.at(2).kind == ShaderParameter::Kind::boolean);
    CHECK(throws(ErrorCode::shader,
                 [&] { const FieldShader broken(gpu, "float map(vec3 p) { p }"); }));

    const Grid grid = Grid::dividing(shader.bounds(), 4);
    Field field(gpu, shader, grid);
    Surface surface(gpu);
    CHECK(surface.extract(field).vertices == 24);
    shader.set("shift", {0, 0});
    shader.set("radius", 0.1);
    field.update(shader, {{0, 0, 0}, {2, 4, 4}});
    CHECK(surface.extract(field).vertices == 16);
    field.update(shader);
    CHECK(surface.extract(field).vertices == 0);

    std::size_t vertices = 0;
    const PieceSink sink = [&](const Mesh& piece) { vertices += piece.positions.size(); };
    extract_in_tiles(gpu, shader, grid, {.level = 0.9}, sink);
    extract_in_tiles(gpu, source_of(block(4)), {.level = 0.5}, sink, {.method = Method::atomic});
    extract_in_tiles(gpu, shader, grid, {.level = 0.9}, sink, {.method = Method::scan_cell});
    CHECK(vertices == 24 + 96 + 24);
}

void rendering() {
    const Context gpu = Context::headless();
    GLuint picture = 0;
    GLuint framebuffer = 0;
    GL(glCreateRenderbuffers)(1, &picture);
    GL(glNamedRenderbufferStorage)(picture, GL_RGBA8, 32, 32);
    GL(glCreateFramebuffers)(1, &framebuffer);
    GL(glNamedFramebufferRenderbuffer)(framebuffer, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER, picture);
    GL(glBindFramebuffer)(GL_FRAMEBUFFER, framebuffer);
    GL(glViewport)(0, 0, 32, 32);
    const auto drew_something = [] {
        const std::vector<GLuint> blank(std::size_t{32} * 32);
        std::vector<GLuint> pixels = blank;
        GL(glReadPixels)(0, 0, 32, 32, GL_RGBA, GL_UNSIGNED_BYTE, pixels.data());
        GL(glClear)(GL_COLOR_BUFFER_BIT);
        return pixels != blank;
    };
    drew_something();

    const Field field(gpu, block(4));
    Surface surface(gpu);
    surface.extract(field, {.level = 0.5});
    Occluder occluder(gpu);
    occluder.update(field);
    occluder.update(field, {.level = 0.5});
    const Camera camera{.position = {4, 4, 30},
                        .target = {4, 4, 4},
                        .up = {0, 1, 0},
                        .field_of_view = 35,
                        .near_distance = 1,
                        .far_distance = 100};
    CHECK(camera != Camera::framing(field.grid().bounds(), {1, 0, 0}));
    Style style{.coloring = Coloring::plain,
                .color = {1, 1, 1},
                .back_color = {1, 0, 0},
                .strata_height = 2,
                .order_period = 64,
                .faceted = true,
                .wireframe = true,
                .normal_steps = 1,
                .clip = Plane{.point = {4, 4, 4}, .normal = {1, 0, 0}},
                .fog_distance = 100,
                .fog_color = {0, 0, 1},
                .occluder = &occluder};
    CHECK(style != Style{} && Plane{} == Plane{{0, 0, 0}, {0, 0, 1}});
    CHECK(Camera{} == Camera{{0, 0, 3}, {0, 0, 0}, {0, 1, 0}, 35, 0.1, 1000});

    Renderer renderer(gpu);
    for (const Coloring coloring : {Coloring::strata, Coloring::normals, Coloring::buffer_order}) {
        style.coloring = coloring;
        renderer.draw(surface, camera, style);
        CHECK(drew_something());
    }
    renderer.draw(surface.buffers(), Affine{}, Camera::framing(field.grid().bounds()));
    CHECK(drew_something());
    renderer.draw(surface.buffers(), Affine{}, camera, style);
    CHECK(drew_something());
    renderer.draw(surface, camera);
    CHECK(drew_something());
    renderer.draw_box(field.grid(), camera);
    CHECK(drew_something());
    renderer.draw_axes({0, 0, 0}, 4, camera);
    CHECK(drew_something());
}

void primitives() {
    const Context gpu = Context::headless();
    AppendBuffer in(gpu, 4, 8);
    AppendBuffer out(gpu, 4, 4);
    const std::array<GLuint, 3> values{5, 6, 7};
    in.assign(std::as_bytes(std::span(values)));
    in.write_commands();
    CHECK(read_uint(in.draw_command().buffer, in.draw_command().offset) == 3);
    in.write_commands({.vertices_per_item = 6, .instanced = true});
    CHECK(read_uint(in.draw_command().buffer, in.draw_command().offset + 4) == 3);
    in.write_commands(
        AppendCommandOptions{.group_size = 32, .vertices_per_item = 6, .instanced = false});
    CHECK(in.capacity() == 8 && read_uint(in.count().buffer, in.count().offset) == 3);
    CHECK(read_uint(in.draw_command().buffer, in.draw_command().offset) == 18);

    PrefixSum sum(gpu);
    const BufferSlice three{.buffer = in.items().buffer, .offset = in.items().offset, .size = 12};
    sum.run(three, three);
    CHECK(read_uint(three.buffer, three.offset + 8) == 11);
    CHECK(read_uint(sum.total().buffer, sum.total().offset) == 18);

    CHECK(!append_glsl(gpu, AppendGlslOptions{.subgroups = false}).empty());
    const std::string source = "#version 450\n" + append_glsl(gpu) + R"(
        layout(local_size_x = 32) in;
        ISOMARCH_APPEND_BUFFER(from, uint, 0)
        ISOMARCH_APPEND_BUFFER(to, uint, 1)
        uint first_or_count() { return from_items[0] + from_count(); }
        void main() {
            uint item = 0u;
            bool found = from_consume(ISOMARCH_ITEM_INDEX < 3u, item);
            to_append(found, item);
            uint place = to_reserve(found ? 1u : 0u);
            if (found) to_store(place, item);
        })";
    const char* const text = source.c_str();
    GL(glUseProgram)(GL(glCreateShaderProgramv)(GL_COMPUTE_SHADER, 1, &text));
    GL(glBindBufferBase)(GL_SHADER_STORAGE_BUFFER, 0, in.buffer());
    GL(glBindBufferBase)(GL_SHADER_STORAGE_BUFFER, 1, out.buffer());
    GL(glBindBuffer)(GL_DISPATCH_INDIRECT_BUFFER, in.dispatch_command().buffer);
    GL(glDispatchComputeIndirect)(GLintptr(in.dispatch_command().offset));
    const AppendCounts counts = out.read_counts();
    CHECK(counts.items == 4 && counts.dropped == 2 && in.read_counts().items == 0);
    CHECK(out.poll_counts().value_or(counts).items == 4);
    out.clear();
    CHECK(out.read_counts().items == 0);
}

} // namespace
} // namespace compat

int main() {
    return compat::run({compat::contexts, compat::surfaces, compat::host_textures, compat::shaders,
                        compat::rendering, compat::primitives});
}
