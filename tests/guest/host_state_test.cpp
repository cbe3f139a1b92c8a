#include "tests/guest/host_context.hpp"
#include "tests/guest/host_state.hpp"
#include "tests/guest/loader.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/mesh_checks.hpp"
#include "tests/support/reference_mesher.hpp"
#include "tests/support/volumes.hpp"

#include <isomarch/append_buffer.hpp>
#include <isomarch/prefix_sum.hpp>
#include <isomarch/surface.hpp>
#include <isomarch/world.hpp>

#include <algorithm>
#include <set>

namespace isomarch::test {
namespace {

class AwkwardHost {
public:
    AwkwardHost() {
        make_state_awkward();
        state_ = state_of_context();
    }

    Context attach() const { return host_.attach(); }

    void check_undisturbed() const {
        CHECK(glGetError() == GL_NO_ERROR);
        for (const auto& [item, value] : state_of_context())
            if (value != state_.at(item))
                FAIL_CHECK(item << " was " << state_.at(item) << " and is " << value);
    }

private:
    HostContext host_;
    std::map<std::string, std::int64_t> state_;
};

template <typename T>
Volume ripples(const Int3& extent, int phase) {
    return tabulate<T>({extent}, [&](glm::ivec3 p) { return (p.x * 5 + p.y * p.z + phase) % 23; });
}

void check_labels(GLenum kind, PFNGLISBUFFERPROC exists) {
    int objects = 0;
    for (GLuint name = 1; name < 200; ++name)
        if (exists(name) == GL_TRUE) {
            std::array<char, 256> label{};
            glGetObjectLabel(kind, name, label.size(), nullptr, label.data());
            CAPTURE(kind, name);
            CHECK(std::string_view(label.data()).starts_with("isomarch "));
            ++objects;
        }
    CHECK(objects > 0);
}

void GLAD_API_PTR note_group(GLenum /*source*/, GLenum type, GLuint /*id*/, GLenum /*severity*/,
                             GLsizei /*length*/, const GLchar* message, const void* groups) {
    if (type == GL_DEBUG_TYPE_PUSH_GROUP)
        static_cast<std::set<std::string>*>(const_cast<void*>(groups))->emplace(message);
}

} // namespace

TEST_CASE("uploads and every method ignore the host's state, and leave it") {
    const AwkwardHost host;
    {
        const Context gpu = host.attach();
        // Rows of an odd length, in samples that are padded, swapped, and converted first.
        for (const auto make : {ripples<std::uint8_t>, ripples<std::int16_t>, ripples<double>}) {
            const Volume volume = make({7, 5, 6}, 0);
            Field field(gpu, make({7, 5, 6}, 9));
            field.update({0, 0, 0}, volume.crop({{0, 0, 0}, {3, 5, 6}}));
            field.update({3, 0, 0}, volume.crop({{3, 0, 0}, {4, 5, 6}}));
            host.check_undisturbed();
            for (const Method method : all_methods) {
                Surface surface(gpu, {method});
                surface.extract(field, {.level = 11.5});
                host.check_undisturbed();
                CHECK(difference(surface.read(), reference_mesh(volume, 11.5)) == "");
            }
        }
    }
    host.check_undisturbed();
}

TEST_CASE("shader fields and per-frame extraction ignore the host's state, and leave it") {
    const AwkwardHost host;
    const Context gpu = host.attach();
    FieldShader shader(gpu, "uniform float r; float map(vec3 p) { return length(p - 5.5) - r; }");
    shader.set("r", 4.2);
    const Volume expected = ball(12, 4.2);
    Surface surface(gpu, {.vertex_capacity = 1000, .triangle_capacity = 1000});
    surface.extract(Field(gpu, shader, expected.grid()), {.mode = ExtractMode::per_frame});
    CHECK(difference(surface.read_async().get(), reference_mesh(expected, 0, Side::below)) == "");
    host.check_undisturbed();
}

TEST_CASE("a terrain ignores the host's state, and leaves it") {
    const AwkwardHost host;
    const Context gpu = host.attach();
    Terrain terrain(gpu);
    const Volume rock = ball(13, 4.2);
    terrain.write_samples({3, 3, 3}, rock);
    CHECK(std::ranges::equal(terrain.read_samples({{3, 3, 3}, rock.grid().size}).get().bytes(),
                             rock.bytes()));

    const FieldShader slab(gpu, "float map(vec3 p) { return abs(p.y) - 0.5; }");
    terrain.edit(ShaderBrush{&slab, {32, 9, 16}, 12}, {EditMode::add});
    terrain.edit(SphereBrush{{32, 15, 16}, 3}, {EditMode::smooth});
    terrain.load({0, 0, 0});
    terrain.load({1, 0, 0});
    terrain.finish();
    terrain.drop({1, 0, 0});
    CHECK(terrain.cast_ray({{30, 30, 16}, {0, -1, 0}}).get().value_or(RayHit{}).distance ==
          Approx(15).margin(0.01));
    CHECK(!terrain.read_mesh({0, 0, 0}).get().triangles.empty());
    host.check_undisturbed();
}

TEST_CASE("a world ignores the host's state, and leaves it") {
    GLuint buffer = 0;
    GLuint texture = 0;
    const AwkwardHost host;
    const Context gpu = host.attach();
    const std::array<float, 4> height{9.5F};
    glCreateBuffers(1, &buffer);
    glNamedBufferStorage(buffer, sizeof height, height.data(), 0);
    glCreateTextures(GL_TEXTURE_2D, 1, &texture);
    glTextureStorage2D(texture, 1, GL_R32F, 2, 1);
    World world(gpu, {.fill = R"(uniform Ground { float height; }; uniform sampler2D map;
                          float fill(ivec3 o, vec3 p) { return float(o.y + textureSize(map, 0).x) + p.y - height; })",
                      .resources = {{"Ground", {buffer, 0, sizeof height}},
                                    {.name = "map", .texture = texture}},
                      .levels = 2,
                      .gpu_budget = 64 << 20});
    world.follow({{16, 10, 16}, 20});
    world.checkpoint();
    world.edit(SphereBrush{{16, 7.5, 16}, 3}, {.measures = true});
    world.undo();
    world.redo();
    world.finish();
    const Ray down{{16, 30, 16}, {0, -1, 0}};
    CHECK(world.cast_rays({&down, 1}).get().at(0).value_or(RayHit{}).position[1] ==
          Approx(4.5).margin(0.01));
    host.check_undisturbed();
}

TEST_CASE("the primitives ignore the host's state, and leave it") {
    const AwkwardHost host;
    const Context gpu = host.attach();
    const std::array<std::uint32_t, 3> values{3, 1, 4};
    AppendBuffer buffer(gpu, 4, 3);
    buffer.assign(std::as_bytes(std::span(values)));
    buffer.write_commands({.vertices_per_item = 2});
    CHECK(buffer.read_counts().items == 3);
    CHECK(read_word(buffer.buffer(), buffer.draw_command().offset) == 6);

    PrefixSum sum(gpu);
    sum.run(buffer.items(), buffer.items());
    CHECK(read_word(sum.total().buffer, sum.total().offset) == 8);
    host.check_undisturbed();
}

TEST_CASE("a call that throws leaves the host's state too") {
    const AwkwardHost host;
    const Context gpu = host.attach();
    CHECK_THROWS_AS(FieldShader(gpu, "float map(vec3 p) { return q; }"), Error);
    CHECK_THROWS_AS(PrefixSum(gpu).run({}, {}), Error);
    CHECK_THROWS_AS(Field::from_texture(gpu, 12345), Error);
    host.check_undisturbed();
}

TEST_CASE("a program that the host deleted while it was in use raises no error") {
    const AwkwardHost host;
    GLint program = 0;
    glGetIntegerv(GL_CURRENT_PROGRAM, &program);
    glDeleteProgram(program);
    AppendBuffer(host.attach(), 4, 1).write_commands();
    CHECK(glGetError() == GL_NO_ERROR);
}

TEST_CASE("an error of the host's is still there for the host to find") {
    const HostContext host;
    glEnable(GL_TRIANGLES);
    const Context gpu = host.attach();
    CHECK(Surface(gpu).extract(Field(gpu, ball(8, 2))).triangles > 0);
    CHECK(glGetError() == GL_INVALID_ENUM);
}

TEST_CASE("objects and passes carry debug labels") {
    std::set<std::string> groups;
    const HostContext host;
    glEnable(GL_DEBUG_OUTPUT);
    glEnable(GL_DEBUG_OUTPUT_SYNCHRONOUS);
    glDebugMessageCallback(note_group, &groups);

    const Context gpu = host.attach();
    const FieldShader shader(gpu, "float map(vec3 p) { return p.x; }");
    const Field field(gpu, shader, Grid::dividing(shader.bounds(), 4));
    Surface surface(gpu);
    surface.extract(field);
    const Pending<Mesh> copy = surface.read_async();
    AppendBuffer buffer(gpu, 4, 1);
    buffer.write_commands();
    PrefixSum sum(gpu);
    sum.run(buffer.items(), buffer.items());

    check_labels(GL_BUFFER, glIsBuffer);
    check_labels(GL_PROGRAM, glIsProgram);
    check_labels(GL_SAMPLER, glIsSampler);
    check_labels(GL_TEXTURE, glIsTexture);
    for (const char* pass : {"sample", "write_vertices", "append_commands", "scan_segments"})
        CHECK(groups.contains(pass));
}

TEST_CASE("nothing of the library's is left in the context when its objects have gone") {
    const HostContext host;
    {
        const Context gpu = host.attach();
        Surface surface(gpu);
        surface.extract(Field(gpu, ball(8, 2)));
        REQUIRE(glIsBuffer(surface.buffers().index_buffer) == GL_TRUE);
    }
    for (GLuint name = 1; name < 200; ++name)
        CHECK(glIsBuffer(name) + glIsProgram(name) + glIsSampler(name) + glIsTexture(name) == 0);
}

} // namespace isomarch::test
