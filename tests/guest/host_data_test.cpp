#include "tests/guest/host_context.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/mesh_checks.hpp"
#include "tests/support/reference_mesher.hpp"
#include "tests/support/volumes.hpp"

#include <isomarch/surface.hpp>
#include <isomarch/world.hpp>

#include <glad/gl.h>
#include <glm/vector_relational.hpp>

namespace isomarch::test {
namespace {

constexpr Int3 size{12, 7, 9};

/// Whole numbers from 0 to 100, which every format holds.
template <typename T>
Volume pattern(int phase = 0, std::int64_t least = 0) {
    return tabulate<T>(
        {size}, [&](glm::ivec3 p) { return least + (p.x * 17 + p.y * p.z * 5 + phase) % 101; });
}

/// As older engines make them: mutable, and with filters that want mipmaps that it lacks.
GLuint host_texture(GLint internal_format, GLenum format, GLenum type, const Volume& samples,
                    GLint level = 0) {
    GLuint texture = 0;
    glGenTextures(1, &texture);
    glBindTexture(GL_TEXTURE_3D, texture);
    glTexImage3D(GL_TEXTURE_3D, level, internal_format, size[0], size[1], size[2], 0, format, type,
                 samples.bytes().data());
    return texture;
}

struct Host {
    Mesh mesh_of(const Field& field, const ExtractOptions& options) {
        surface.extract(field, options);
        return surface.read();
    }

    void check_mesh(const Field& field, const Volume& expected, double level = 50.3) {
        const Mesh mesh = mesh_of(field, {.level = level});
        CHECK_FALSE(mesh.triangles.empty());
        CHECK(difference(mesh, reference_mesh(expected, level, expected.info().inside),
                         expected.grid().to_world) == "");
        CHECK(glGetError() == GL_NO_ERROR);
    }

    HostContext context;
    Context gpu = context.attach();
    Surface surface{gpu};
};

} // namespace

TEST_CASE_METHOD(Host, "a host's texture is meshed in any format") {
    const Volume floats = pattern<float>();
    const Volume bytes = pattern<std::uint8_t>();
    for (const GLint format : {GL_R32F, GL_R16F, GL_RG32F, GL_RGBA16F})
        check_mesh(Field::from_texture(gpu, host_texture(format, GL_RED, GL_FLOAT, floats)),
                   floats);
    for (const GLint format : {GL_R8UI, GL_R8I, GL_R16UI, GL_R16I, GL_RGB10_A2UI}) {
        CAPTURE(format);
        const GLuint texture = host_texture(format, GL_RED_INTEGER, GL_UNSIGNED_BYTE, bytes);
        check_mesh(Field::from_texture(gpu, texture), floats);
    }
    for (const GLint format : {GL_R8, GL_R16, GL_RGBA8}) {
        const GLuint texture = host_texture(format, GL_RED, GL_UNSIGNED_BYTE, bytes);
        check_mesh(Field::from_texture(gpu, texture, {.slope = 255}), floats);
    }
}

TEST_CASE_METHOD(Host, "a host's 32-bit integers are meshed exactly, however large") {
    const Volume low = pattern<std::int32_t>(0, -2'147'483'648);
    const Volume high = pattern<std::uint32_t>(0, 4'294'967'195);
    check_mesh(Field::from_texture(gpu, host_texture(GL_R32I, GL_RED_INTEGER, GL_INT, low)), low,
               -2'147'483'600.7);
    check_mesh(
        Field::from_texture(gpu, host_texture(GL_R32UI, GL_RED_INTEGER, GL_UNSIGNED_INT, high)),
        high, 4'294'967'240.3);
}

TEST_CASE_METHOD(Host, "the buffers' generation changes when one is replaced, and only then") {
    const Field field(gpu, pattern<float>());
    const std::uint64_t empty = surface.buffers().generation;
    surface.extract(field, {.level = 50});
    const std::uint64_t grown = surface.buffers().generation;
    surface.extract(field, {.level = 99});
    CHECK(grown != empty);
    CHECK(surface.buffers().generation == grown);
    CHECK(Surface(gpu).buffers().generation != grown);
}

TEST_CASE_METHOD(Host, "a host's texture is placed and scaled as the options say") {
    const TextureOptions options{Affine::from_spacing({-2, 1, 3}, {5, 6, 7}), -2, 10, Side::below};
    const Volume samples = pattern<float>().with_info(
        {{size, options.to_world}, SampleType::float32, -2, 10, Side::below});
    const GLuint texture = host_texture(GL_R32F, GL_RED, GL_FLOAT, samples);
    check_mesh(Field::from_texture(gpu, texture, options), samples, -90.5);
}

TEST_CASE_METHOD(Host, "a host's texture is read in place, and stays the host's") {
    const GLuint texture = host_texture(GL_R32F, GL_RED, GL_FLOAT, pattern<float>());
    {
        Field field = Field::from_texture(gpu, texture);
        check_mesh(field, pattern<float>());
        const Volume changed = pattern<float>(40);
        glTextureSubImage3D(texture, 0, 0, 0, 0, size[0], size[1], size[2], GL_RED, GL_FLOAT,
                            changed.bytes().data());
        check_mesh(field, changed);
        check_error([&] { field.update({}, changed); }, ErrorCode::invalid_argument, "host's");
    }
    CHECK(glIsTexture(texture) == GL_TRUE);
}

TEST_CASE_METHOD(Host, "a host's texture is read at its base level, whatever its swizzle") {
    const GLuint texture = host_texture(GL_R32F, GL_RED, GL_FLOAT, pattern<float>(), 1);
    glTextureParameteri(texture, GL_TEXTURE_BASE_LEVEL, 1);
    glTextureParameteri(texture, GL_TEXTURE_SWIZZLE_R, GL_ONE);
    check_mesh(Field::from_texture(gpu, texture), pattern<float>());
    GLint swizzle = 0;
    glGetTextureParameteriv(texture, GL_TEXTURE_SWIZZLE_R, &swizzle);
    CHECK(swizzle == GL_ONE);
}

TEST_CASE_METHOD(Host, "a texture that is unfit, or has become so, is refused") {
    constexpr ErrorCode invalid = ErrorCode::invalid_argument;
    for (const GLenum target : {GL_TEXTURE_2D_ARRAY, GL_TEXTURE_CUBE_MAP, GL_TEXTURE_3D}) {
        GLuint empty = 0;
        glCreateTextures(target, 1, &empty);
        check_error([&] { Field::from_texture(gpu, empty); }, invalid,
                    target == GL_TEXTURE_3D ? "storage" : "GL_TEXTURE_3D");
    }

    const GLuint texture = host_texture(GL_R32F, GL_RED, GL_FLOAT, pattern<float>());
    const Field field = Field::from_texture(gpu, texture);
    glTexImage3D(GL_TEXTURE_3D, 0, GL_R32F, 4, 4, 4, 0, GL_RED, GL_FLOAT, nullptr);
    check_error([&] { surface.extract(field); }, invalid, "size or format");
    glDeleteTextures(1, &texture);
    check_error([&] { surface.extract(field); }, invalid, "no texture");
    CHECK(glGetError() == GL_NO_ERROR);
}

TEST_CASE_METHOD(Host, "an update from memory or GLSL changes its box and nothing else") {
    const glm::ivec3 first(3, 1, 2);
    const glm::ivec3 end(8, 7, 5);
    const Region box{{3, 1, 2}, {5, 6, 3}};
    const Volume before = pattern<float>();
    const Volume after = tabulate({size}, [&](glm::ivec3 p) {
        const bool in_box = all(greaterThanEqual(p, first)) && all(lessThan(p, end));
        return in_box ? 9.0 * p.x + p.y - p.z : before.value({p.x, p.y, p.z});
    });

    Field field(gpu, before);
    field.update(box.origin, after.crop(box));
    check_mesh(field, after);

    field.update({}, before);
    const FieldShader shader(gpu, "float map(vec3 p) { return 9.0 * p.x + p.y - p.z; }");
    field.update(shader, box);
    check_mesh(field, after);

    constexpr ErrorCode invalid = ErrorCode::invalid_argument;
    check_error([&] { field.update({1, 0, 0}, before); }, invalid, "not within");
    check_error([&] { field.update(shader, {{-1, 0, 0}, {2, 2, 2}}); }, invalid, "not within");
    check_error([&] { field.update({}, pattern<std::uint8_t>()); }, invalid, "uint8");
    check_error([&] { Field(gpu, pattern<std::uint8_t>()).update(shader); }, invalid, "float32");
    check_mesh(field, after);
}

TEST_CASE_METHOD(Host, "regions that share a layer of samples join into the whole mesh") {
    surface = Surface(gpu, {GENERATE(from_range(all_methods))});
    const Int3 whole{40, 37, 11};
    const Int3 cut{33, 1, 5};
    const Field field(gpu, noise(whole, 3));
    for (const bool cap : {false, true}) {
        std::vector<Mesh> parts;
        for (int octant = 0; octant < 8; ++octant) {
            Region region;
            for (int axis = 0; axis < 3; ++axis) {
                const bool upper = (octant >> axis & 1) != 0;
                region.origin[axis] = upper ? cut[axis] : 0;
                region.size[axis] = upper ? whole[axis] - cut[axis] : cut[axis] + 1;
            }
            parts.push_back(mesh_of(field, {.cap = cap, .region = region}));
        }
        const Mesh joined = join(parts);
        CHECK(defect(joined, cap) == "");
        CHECK(difference(joined, mesh_of(field, {.cap = cap}), {}, to_the_bit) == "");
    }
}

TEST_CASE_METHOD(Host, "a fill reads the host's height map and its map of materials") {
    std::array<GLuint, 2> maps{};
    glCreateTextures(GL_TEXTURE_2D, 2, maps.data());
    const std::array<float, 2> heights{4.5F, 20.5F};
    const std::array<GLuint, 2> kinds{3, 200};
    glTextureStorage2D(maps[0], 1, GL_R32F, 2, 1);
    glTextureSubImage2D(maps[0], 0, 0, 0, 2, 1, GL_RED, GL_FLOAT, heights.data());
    glTextureStorage2D(maps[1], 1, GL_R32UI, 2, 1);
    glTextureSubImage2D(maps[1], 0, 0, 0, 2, 1, GL_RED_INTEGER, GL_UNSIGNED_INT, kinds.data());
    GLuint nearest = 0;
    glCreateSamplers(1, &nearest);
    glSamplerParameteri(nearest, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    glSamplerParameteri(nearest, GL_TEXTURE_MAG_FILTER, GL_NEAREST);

    WorldOptions options{.fill = R"(
        uniform sampler2D heights;
        layout(binding = 0) uniform usampler2D kinds;
        float fill(ivec3 origin, vec3 local, out uint material) {
            vec3 p = vec3(origin) + local;
            material = textureLod(kinds, p.xz / 32.0, 0.0).x;
            return p.y - textureLod(heights, p.xz / 32.0, 0.0).x; })",
                         .resources = {{.name = "kinds", .texture = maps[1], .sampler = nearest},
                                       {.name = "heights", .texture = maps[0]}},
                         .gpu_budget = 64 << 20};
    const auto [values, materials] = World(gpu, options).wait_for_samples({{}, {32, 1, 1}});
    CHECK(values.value({12, 0, 0}) == Approx(-8.5));
    CHECK(materials.value({12, 0, 0}) == 3);
    CHECK(materials.value({20, 0, 0}) == 200);
    CHECK(glGetError() == GL_NO_ERROR);

    options.resources[1].texture = host_texture(GL_R32F, GL_RED, GL_FLOAT, pattern<float>());
    check_error([&] { World(gpu, options); }, ErrorCode::invalid_argument, "another target");
    options.resources[1].texture = 999;
    check_error([&] { World(gpu, options); }, ErrorCode::invalid_argument, "names no texture");
}

} // namespace isomarch::test
