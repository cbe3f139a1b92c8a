#include "engine/core/math.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/gpu.hpp"
#include "tests/support/mesh_checks.hpp"
#include "tests/support/reference_mesher.hpp"
#include "tests/support/volumes.hpp"

#include <isomarch/measure.hpp>
#include <isomarch/surface.hpp>

#include <glm/geometric.hpp>

#include <cmath>
#include <limits>
#include <numbers>
#include <random>

namespace isomarch::test {
namespace {

constexpr double pi = std::numbers::pi;
constexpr float inf = std::numeric_limits<float>::infinity();
constexpr float nan = std::numeric_limits<float>::quiet_NaN();

Mesh extract(const Volume& volume, const ExtractOptions& options, Method method = Method::scan) {
    Surface surface(gpu(), {.method = method});
    surface.extract(Field(gpu(), volume), options);
    return surface.read();
}

/// Every method, with and without a cap, must give the reference mesh, and all alike to the bit.
void check_all_methods(const Volume& volume, double level, Side inside = Side::above) {
    const Affine& to_world = volume.grid().to_world;
    for (const bool cap : {false, true}) {
        CAPTURE(volume.grid().size, level, inside, cap);
        const ExtractOptions options{.level = level, .inside = inside, .cap = cap};
        const Mesh mesh = extract(volume, options);
        CHECK(difference(mesh, reference_mesh(volume, level, inside, cap), to_world) == "");
        CHECK(defect(mesh, cap) == "");
        CHECK(difference(extract(volume, options, Method::scan_cell), mesh, to_world, to_the_bit) ==
              "");
        const LoweredLimits as_if_large(all_grids_large);
        for (const Method method : all_methods) {
            CAPTURE(name(method));
            CHECK(difference(extract(volume, options, method), mesh, to_world, to_the_bit) == "");
        }
    }
}

/// Every pattern of inside samples in a small block, each block set apart by outside samples.
Volume all_patterns(glm::ivec3 block) {
    const glm::ivec3 pitch = block + 1;
    const int bits = block.x * block.y * block.z;
    const int side = 1 << (bits + 2) / 3;
    return tabulate<std::uint8_t>({to_array(pitch * side + 1)}, [&](glm::ivec3 p) {
        const glm::ivec3 which = p / pitch;
        const glm::ivec3 at = p % pitch - 1;
        if (std::min({at.x, at.y, at.z}) < 0)
            return 0;
        return (which.x + side * (which.y + side * which.z)) >>
                   (at.x + block.x * (at.y + block.y * at.z)) &
               1;
    });
}

template <typename T>
Volume drawn_from(const std::vector<T>& values) {
    std::mt19937 random(1);
    return tabulate<T>({{9, 10, 7}}, [&](glm::ivec3) { return values[random() % values.size()]; });
}

Volume scaled(const Volume& volume, double slope, double intercept) {
    VolumeInfo info = volume.info();
    info.slope = slope;
    info.intercept = intercept;
    return volume.with_info(info);
}

} // namespace

TEST_CASE("all 256 cases mesh soundly") {
    check_all_methods(all_patterns({2, 2, 2}), 0.5);
}

TEST_CASE("all patterns of two neighbouring cells join into a closed manifold") {
    glm::ivec3 block(2);
    block[GENERATE(0, 1, 2)] = 3;
    const Volume volume = all_patterns(block);
    const Mesh mesh = extract(volume, {.level = 0.5});
    CHECK(defect(mesh, true) == "");
    CHECK(difference(mesh, reference_mesh(volume, 0.5)) == "");
}

TEST_CASE("sizes around word and brick boundaries mesh like any other") {
    Int3 size{3, 3, 3};
    size[GENERATE(0, 1, 2)] =
        GENERATE(1, 2, 6, 7, 8, 9, 10, 16, 17, 30, 31, 32, 33, 34, 63, 64, 65);
    check_all_methods(noise(size, 7), 0.1);
}

TEST_CASE("a surface that crosses the corners of bricks stays welded") {
    check_all_methods(waves({66, 35, 18}), 0.05, Side::below);
}

TEST_CASE("the fullest possible bricks overflow nothing") {
    const auto checkerboard = [](glm::ivec3 p) { return (p.x + p.y + p.z) % 2; };
    check_all_methods(tabulate<std::uint8_t>({{33, 33, 9}}, checkerboard), 0.5);
    check_all_methods(noise({34, 33, 10}, 3), 0);
}

TEST_CASE("brick counts around the runs of the prefix sum are summed rightly") {
    // 255, 256, 258 and 513 bricks.
    const Int3 size =
        GENERATE(Int3{2, 2, 2040}, Int3{2, 33, 1024}, Int3{2, 33, 1025}, Int3{65, 2, 1368});
    const Volume volume = noise(size, 5);
    const Mesh expected = reference_mesh(volume, 0.8);
    for (const Method method : {Method::scan, Method::scan_cell})
        CHECK(difference(extract(volume, {.level = 0.8}, method), expected) == "");
}

TEST_CASE("samples on the level, NaN and infinities follow the rules") {
    const Side inside = GENERATE(Side::above, Side::below);
    check_all_methods(drawn_from<float>({-1, -0.0F, 0, 1, 2}), 0, inside);
    check_all_methods(drawn_from<float>({-1, -0.5F, 0.25F, 1, nan, -nan, inf, -inf}), 0, inside);
}

TEST_CASE("floats at either end of their range are interpolated") {
    for (const float scale : {3e38F, 1e-25F, 1e-37F, 1e-42F}) {
        CAPTURE(scale);
        const Volume volume = tabulate({{7, 6, 5}}, [&](glm::vec3 p) {
            return scale * (p.x + 0.4F * p.y + 0.2F * p.z < 3.1F ? -0.9F : 0.6F);
        });
        const Mesh mesh = extract(volume, {.level = 0.1 * scale});
        // The gradient of subnormal samples may vanish, and then the edge gives the normal.
        const Tolerance tolerance{.normal = scale < 1e-30F ? 2 : 0.02};
        CHECK(difference(mesh, reference_mesh(volume, 0.1 * scale), {}, tolerance) == "");
        CHECK(defect(mesh, false) == "");
    }
}

TEST_CASE("every sample type falls on the right side of the level") {
    check_all_methods(drawn_from<std::uint8_t>({0, 127, 128, 255}), 128);
    check_all_methods(drawn_from<std::int8_t>({-128, -127, -3, 127}), -127.5);
    check_all_methods(drawn_from<std::uint16_t>({0, 40000, 65534, 65535}), 65534.25);
    check_all_methods(drawn_from<std::int16_t>({-32768, -1, 5, 32767}), 0.3, Side::below);
    check_all_methods(drawn_from<std::int32_t>({1 << 26, (1 << 26) + 1}), 0x1p26 + 0.25);
    check_all_methods(drawn_from<std::uint32_t>({4'000'000'000, 4'000'000'003}), 4'000'000'001);
    check_all_methods(drawn_from<std::int64_t>({-(1LL << 40), 1 - (1LL << 40)}), 0.5 - 0x1p40);
    check_all_methods(drawn_from<std::uint64_t>({0, 1ULL << 63}), 1e18);
    check_all_methods(drawn_from<double>({1e9 - 1e-3, 1e9, 1e9 + 2e-3, nan}), 1e9);
    check_all_methods(drawn_from<double>({-1e-200, 3e-200}), 0);
    check_all_methods(drawn_from<double>({-1e200, 3e200}), 0);
    // 0.1F is a little more than 0.1, and the level in between rounds to it.
    check_all_methods(drawn_from<float>({0.1F, 0.2F}), 0.1F + 1e-10);

    const Volume halves = drawn_from<std::uint16_t>({0xbc00, 0x0001, 0x3800, 0x7bff, 0x7e00});
    check_all_methods(halves.with_info({halves.grid(), SampleType::float16}), 0.25);
}

TEST_CASE("slope and intercept apply before the comparison") {
    const Volume bytes = drawn_from<std::uint8_t>({0, 1, 2, 3, 4, 200});
    const Side inside = GENERATE(Side::above, Side::below);
    check_all_methods(scaled(bytes, 0.1, -100), 3 * 0.1 - 100, inside);
    check_all_methods(scaled(bytes, -2.5, 10), 5, inside);
    check_all_methods(scaled(drawn_from<float>({-1, 0, 2, inf, nan}), -3, 1), 1, inside);
    check_all_methods(bytes, 1e300, inside);
}

TEST_CASE("known shapes have their area, volume, genus and normals under any affine") {
    const Affine to_world =
        GENERATE(Affine::from_spacing({0.06, 0.06, 0.06}, {-1.5, -1.5, -1.5}),
                 Affine::from_spacing({-0.06, 0.06, 0.1}, {1.5, -1.5, -2.5}),
                 Affine{{{{0, 0.06, 0.02, -2}, {0.06, 0, 0, -1.5}, {0.01, 0, 0.06, -1.7}}}});
    const Grid grid{{51, 51, 51}, to_world};

    const Mesh sphere =
        extract(distance_volume(grid, [](auto p) { return glm::length(p) - 1; }), {});
    CHECK(measure(sphere).area == Approx(4 * pi).epsilon(0.005));
    CHECK(measure(sphere).volume == Approx(4 * pi / 3).epsilon(0.005));
    CHECK(measure(sphere).genus == 0);
    double worst_normal = 0;
    for (std::size_t i = 0; i < sphere.positions.size(); ++i)
        worst_normal = std::max(worst_normal, glm::distance(to_glm(sphere.positions[i]),
                                                            glm::dvec3(to_glm(sphere.normals[i]))));
    CHECK(worst_normal < 0.01);

    const auto ring = [](glm::dvec3 p) {
        return std::hypot(std::hypot(p.x, p.y) - 0.8, p.z) - 0.35;
    };
    const Measurements torus = measure(extract(distance_volume(grid, ring), {.cap = true}));
    CHECK(torus.area == Approx(4 * pi * pi * 0.8 * 0.35).epsilon(0.01));
    CHECK(torus.volume == Approx(2 * pi * pi * 0.8 * 0.35 * 0.35).epsilon(0.02));
    CHECK(torus.genus == 1);
}

TEST_CASE("an edge that grazes a smooth surface still gets the surface's normal") {
    // The ball's top lies between x = 10 and 11, and only the first of those samples is inside.
    const glm::dvec3 center(10.4, 10, 10);
    const Volume ball = distance_volume(
        {{22, 21, 21}}, [&](glm::dvec3 p) { return glm::distance(p, center) - 8.0115; });
    check_all_methods(ball, 0, Side::below);
    const Mesh mesh = extract(ball, {});
    double worst = 0;
    for (std::size_t i = 0; i < mesh.positions.size(); ++i)
        worst = std::max(worst, glm::distance(glm::normalize(to_glm(mesh.positions[i]) - center),
                                              glm::dvec3(to_glm(mesh.normals[i]))));
    CHECK(worst < 0.02);
}

TEST_CASE("a cap closes a shape on the bounds, and changes nothing else") {
    const Grid grid = Grid::dividing({{-1.2, -1.2, 0}, {1.2, 1.2, 1.2}}, 64);
    const Volume dome = distance_volume(grid, [](glm::dvec3 p) { return glm::length(p) - 1; });
    const Mesh open = extract(dome, {});
    const Mesh capped = extract(dome, {.cap = true});
    CHECK_FALSE(measure(open).closed);
    CHECK(measure(capped).closed);
    CHECK(measure(capped).volume == Approx(2 * pi / 3).epsilon(0.005));
    CHECK(measure(capped).area == Approx(3 * pi).epsilon(0.015));
    CHECK(measure(capped).bounds.lower[2] == Approx(0).margin(1e-12));
    CHECK(join({capped, open}).positions.size() == capped.positions.size());
}

} // namespace isomarch::test
