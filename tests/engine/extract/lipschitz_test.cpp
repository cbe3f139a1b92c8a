#include "engine/field/field_state.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/gpu.hpp"
#include "tests/support/mesh_checks.hpp"
#include "tests/support/volumes.hpp"

#include <isomarch/extract_in_tiles.hpp>
#include <isomarch/surface.hpp>

#include <cmath>

namespace isomarch::test {
namespace {

/// True distances: a ring, a speck, and a ground that leaves the grid.
constexpr const char* ring_over_ground = R"(
// lipschitz: 1
uniform float radius = 0.45;
float map(vec3 p) {
    float ring = length(vec2(length(p.xy) - radius, p.z)) - 0.07;
    return min(min(ring, distance(p, vec3(0.7, 0.6, -0.5)) - 0.03), dot(p, vec3(0.6, 0, 0.8)) + 0.9);
})";

FieldShader shader_with(std::optional<double> lipschitz) {
    return {gpu(), ring_over_ground, {.lipschitz = lipschitz}};
}

Grid odd_grid() {
    return {{77, 69, 83}, Affine::from_spacing({0.026, 0.03, 0.024}, {-1, -1, -1})};
}

Mesh mesh_of(const Field& field, const ExtractOptions& options, Method method = Method::scan) {
    Surface surface(gpu(), {method});
    surface.extract(field, options);
    return surface.read();
}

/// So that a sample which is read without having been taken shows.
Field full_of_noise(const Grid& grid) {
    const Volume samples = noise(grid.size, 3);
    return {gpu(), samples.with_info({.grid = grid, .inside = Side::below})};
}

std::vector<float> texels_of(const Field& field) {
    const gpu::Texture& texture = *detail::Access::state(field).texture;
    const gpu::Readback copy = gpu::read_back(device(), texture, texture.shape().size);
    return {copy.get<float>().begin(), copy.get<float>().end()};
}

} // namespace

TEST_CASE("a Lipschitz bound leaves the mesh as it is, to the bit") {
    const LoweredLimits limits(GENERATE(gpu::Limits{}, all_grids_large));
    Grid grid = odd_grid();
    if (GENERATE(false, true))
        grid.to_world.rows[0] = {-0.026, 0.011, 0.006, 0.6};
    const Field all(gpu(), shader_with(0), grid);
    const FieldShader bounded = shader_with({});
    Field near = full_of_noise(grid);
    near.update(bounded);
    for (const ExtractOptions& options : {ExtractOptions{.cap = true},
                                          {.level = 0.21, .inside = Side::above, .cap = true},
                                          {.region = Region{{9, 13, 6}, {50, 41, 60}}},
                                          {.level = -0.02, .missing = Missing::skip}}) {
        const Mesh expected = mesh_of(all, options);
        REQUIRE(expected.triangles.size() > 1000);
        CHECK(difference(mesh_of(near, options), expected, grid.to_world, to_the_bit) == "");
    }
    CHECK_FALSE(bounded.read_excess_slope());
}

TEST_CASE("samples that a bound has spared do not count as missing") {
    const Grid grid = odd_grid();
    Field near(gpu(), Volume(grid, std::vector<float>(grid.sample_count(), NAN)));
    near.update(shader_with({}));
    const ExtractOptions options{.inside = Side::above, .cap = true, .missing = Missing::skip};
    CHECK(difference(mesh_of(near, options), mesh_of(Field(gpu(), shader_with(0), grid), options),
                     grid.to_world, to_the_bit) == "");
}

TEST_CASE("every method meshes a bounded field") {
    const Method method = GENERATE(from_range(all_methods));
    const Grid grid = odd_grid();
    Field near = full_of_noise(grid);
    near.update(shader_with({}));
    CHECK(difference(mesh_of(near, {.cap = true}, method),
                     mesh_of(Field(gpu(), shader_with(0), grid), {.cap = true}), grid.to_world,
                     to_the_bit) == "");
}

TEST_CASE("most samples of a bounded field are never taken") {
    const Grid grid = Grid::dividing({{-1, -1, -1}, {1, 1, 1}}, 128);
    Field field = full_of_noise(grid);
    field.update(shader_with({}));
    mesh_of(field, {});
    const std::vector<float> near = texels_of(field);
    const std::vector<float> all = texels_of(Field(gpu(), shader_with(0), grid));
    std::size_t taken = 0;
    for (std::size_t index = 0; index < all.size(); ++index)
        taken += std::size_t{near[index] == all[index]};
    CHECK(taken > all.size() / 100);
    CHECK(taken < all.size() / 8);
}

TEST_CASE("a bounded field keeps its shader's values, and outlives it") {
    const Grid grid = odd_grid();
    FieldShader plain = shader_with(0);
    plain.set("radius", 0.3);
    const Mesh expected = mesh_of(Field(gpu(), plain, grid), {});

    std::optional<FieldShader> shader = shader_with({});
    shader->set("radius", 0.3);
    const Field field(gpu(), *shader, grid);
    shader->set("radius", 0.6);
    CHECK(difference(mesh_of(field, {}), expected, grid.to_world, to_the_bit) == "");

    Field later = full_of_noise(grid);
    later.update(*shader, {{}, {77, 69, 82}});
    plain.set("radius", 0.6);
    const ExtractOptions sampled_part{.region = Region{{}, {77, 69, 80}}};
    CHECK(difference(mesh_of(later, sampled_part), mesh_of(Field(gpu(), plain, grid), sampled_part),
                     grid.to_world, to_the_bit) == "");

    shader.reset();
    mesh_of(field, {.level = 0.3});
    CHECK(difference(mesh_of(field, {}), expected, grid.to_world, to_the_bit) == "");
}

TEST_CASE("a change to part of a bounded field keeps all the rest") {
    const Grid grid = odd_grid();
    Field all(gpu(), shader_with(0), grid);
    Field near = full_of_noise(grid);
    near.update(shader_with({}));
    mesh_of(near, {});
    for (Field* field : {&all, &near})
        field->update({5, 50, 60}, noise({6, 7, 8}, 1));
    CHECK(texels_of(near) == texels_of(all));
}

TEST_CASE("tiles of a bounded field give the same mesh") {
    const Grid grid = odd_grid();
    Mesh mesh;
    int pieces = 0;
    const auto append = [&](const Mesh& piece) {
        ++pieces;
        mesh.positions.insert(mesh.positions.end(), piece.positions.begin(), piece.positions.end());
        mesh.normals.insert(mesh.normals.end(), piece.normals.begin(), piece.normals.end());
        mesh.triangles.insert(mesh.triangles.end(), piece.triangles.begin(), piece.triangles.end());
    };
    extract_in_tiles(gpu(), shader_with({}), grid, {.cap = true}, append,
                     {.memory_limit = 1 << 20});
    CHECK(pieces > 4);
    CHECK(difference(mesh, mesh_of(Field(gpu(), shader_with(0), grid), {.cap = true}),
                     grid.to_world, to_the_bit) == "");
}

TEST_CASE("samples that contradict the bound give the slope that they show") {
    const double bound = GENERATE(0.001, 2.5);
    const FieldShader shader(gpu(), "float map(vec3 p) { return 3.0 * (length(p) - 0.5); }",
                             {.lipschitz = bound});
    CHECK(shader.lipschitz() == bound);
    CHECK_FALSE(shader.poll_excess_slope());
    mesh_of(Field(gpu(), shader, odd_grid()), {});
    CHECK(std::abs(shader.read_excess_slope().value_or(0) - 3) < 0.02);
    CHECK(shader.poll_excess_slope() == shader.read_excess_slope());
}

TEST_CASE("a bound is a positive number, and prose in its place is no bound") {
    const std::string code = "\nfloat map(vec3 p) { return p.x; }";
    CHECK(FieldShader(gpu(), "// Lipschitz: 1.5 or so" + code).lipschitz() == 1.5);
    const std::string words = GENERATE("unknown", "-1", "1,5", "3/2", "1+k");
    CHECK_FALSE(FieldShader(gpu(), "// lipschitz: " + words + code).lipschitz());
    check_error([&] { FieldShader(gpu(), code, {.lipschitz = NAN}); }, ErrorCode::invalid_argument,
                "positive");
}

} // namespace isomarch::test
