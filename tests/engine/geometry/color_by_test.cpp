#include <isomarch/color_by.hpp>
#include <isomarch/finish.hpp>

#include "engine/core/math.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/reference_mesher.hpp"
#include "tests/support/volumes.hpp"

#include <cmath>

namespace isomarch::test {
namespace {

double ramp_at(const glm::dvec3& p) {
    return 2 * p.x - 3 * p.y + 0.5 * p.z + 7;
}

Volume turned_ramp() {
    return distance_volume(
        {{12, 12, 9}, {{{{3.2, -2.4, 0, 7}, {2.4, 3.2, 0, -19}, {0, 0, -5, 31}}}}}, ramp_at);
}

Mesh round_mesh() {
    return reference_mesh(ball(24, 9), 0, Side::below);
}

double worst_ramp_error(const Mesh& mesh) {
    const std::vector<float>& values = mesh.attribute(value_attribute)->values;
    REQUIRE(values.size() == mesh.positions.size());
    double worst = 0;
    for (std::size_t vertex = 0; vertex < values.size(); ++vertex) {
        const double error = std::abs(values[vertex] - ramp_at(to_glm(mesh.positions[vertex])));
        worst = error <= worst ? worst : error;
        if (std::isnan(worst))
            break;
    }
    return worst;
}

std::vector<float> values_on(std::vector<Double3> points, const Volume& volume,
                             const ColorOptions& options = {}) {
    Mesh mesh{std::move(points)};
    color_by(mesh, source_of(volume), options);
    return mesh.attribute(value_attribute)->values;
}

} // namespace

TEST_CASE("A ramp on a turned and coarser grid gives every vertex its exact value") {
    Mesh mesh = round_mesh();
    color_by(mesh, source_of(turned_ramp()));
    CHECK(worst_ramp_error(mesh) < 1e-4);
    CHECK(mesh.attribute(color_attribute)->values.size() == 3 * mesh.positions.size());
}

TEST_CASE("Attributes go with their vertices through finishing") {
    Mesh mesh = round_mesh();
    color_by(mesh, source_of(turned_ramp()));
    MeshAttribute sides{"side", 1, {}, false};
    for (const Double3& position : mesh.positions)
        sides.values.push_back(position[0] < 12 ? 10.0F : 20.0F);
    mesh.set_attribute(sides);

    const Mesh finished = finish(mesh, {.smooth = 3, .simplify = 0.2}).mesh;
    CHECK(finished.positions.size() < mesh.positions.size() / 4);
    CHECK(worst_ramp_error(finished) < 2); // Half a step, of a ramp that spans 65.
    const std::vector<float>& picked = finished.attribute("side")->values;
    CHECK(std::ranges::count(picked, 10) + std::ranges::count(picked, 20) ==
          std::ssize(finished.positions));

    mesh.attributes.back().values.pop_back();
    check_error([&] { finish(mesh, {}); }, ErrorCode::invalid_argument, "side");
}

TEST_CASE("A volume reaches half a step beyond its samples, and a NaN no further than it weighs") {
    const Volume row({{4, 1, 1}}, std::vector<float>{10, 20, NAN, 40});
    const auto values = values_on({{-0.5, 0, 0},
                                   {0.25, 0.5, 0},
                                   {1, 0, 0},
                                   {3, 0, 0},
                                   {1.1, 0, 0},
                                   {-0.6, 0, 0},
                                   {0, 0, 0.6}},
                                  row);
    CHECK(std::vector(values.begin(), values.begin() + 4) == std::vector<float>{10, 12.5, 20, 40});
    CHECK(std::all_of(values.begin() + 4, values.end(), [](float v) { return std::isnan(v); }));
    CHECK(values_on({{0.4, 0, 0}, {1.4, 0, 0}}, row, {.sampling = Sampling::nearest}) ==
          std::vector<float>{10, 20});
}

TEST_CASE("A colour volume may have another frame and unit") {
    const VolumeInfo scan{.units = "mm", .space = Space::ras};
    const Volume map =
        Volume({{2, 2, 1}}, std::vector<std::int16_t>{0, 1, 2, 3})
            .with_info({{{2, 2, 1}}, SampleType::int16, 10, 5, {}, "cm", false, Space::lps});
    CHECK(values_on({{-10, -5, 0}}, map, {.to_volume = world_change(scan, map.info())}).at(0) ==
          Approx(25));
}

TEST_CASE("Three volumes give their own colours") {
    const auto flat = [](std::uint8_t value) {
        return source_of(Volume({{1, 1, 1}}, std::vector{value}));
    };
    Mesh mesh{{{0, 0, 0}, {5, 0, 0}}};
    color_by(mesh, {flat(255), flat(51), flat(0)}, {ColorScale(Colormap::grey, 0, 255)});
    CHECK(mesh.attribute(color_attribute)->values ==
          std::vector<float>{1, 0.2F, 0, neutral_color[0], neutral_color[1], neutral_color[2]});
}

} // namespace isomarch::test
