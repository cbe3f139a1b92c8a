#include <isomarch/finish.hpp>
#include <isomarch/measure.hpp>

#include "engine/geometry/mesh/shells.hpp"
#include "engine/geometry/mesh/topology.hpp"
#include "engine/geometry/search/bvh.hpp"
#include "engine/geometry/search/crossings.hpp"
#include "tests/engine/geometry/jobs.hpp"
#include "tests/engine/geometry/models.hpp"
#include "tests/support/mesh_checks.hpp"
#include "tests/support/reference_mesher.hpp"
#include "tests/support/volumes.hpp"

#include <numbers>
#include <set>

using namespace isomarch;
using namespace isomarch::test;

namespace {

Mesh cube(double half) {
    return box({-half, -half, -half}, {half, half, half});
}

/// A ball of radius 12 about the origin, with the terraces of a mask.
Mesh terraced_ball(double shift = 0) {
    const Grid grid{{30, 30, 30}, Affine::from_spacing({1, 1, 1}, {shift - 14.5, -14.5, -14.5})};
    return reference_mesh(
        tabulate(grid, [](const glm::ivec3& p) { return glm::length(glm::dvec3(p) - 14.5) < 12; }),
        0.5);
}

/// Specks, strands, tunnels and, as a third of the samples equal the level, many slivers.
Mesh tangle(unsigned seed, bool cap) {
    const Volume random = noise({13, 12, 11}, seed);
    const Volume stepped = tabulate(random.grid(), [&](const glm::ivec3& p) {
        return std::round(1.5 * random.value(to_array(p)) - 0.3 * (seed % 4));
    });
    return reference_mesh(stepped, 0, Side::above, cap);
}

Mesh as_floats(Mesh mesh) {
    for (Double3& position : mesh.positions)
        for (double& coordinate : position)
            coordinate = float(coordinate);
    return mesh;
}

double closest_pair(const Mesh& mesh) {
    double closest = std::numeric_limits<double>::infinity();
    for (std::size_t i = 0; i < mesh.positions.size(); ++i)
        for (std::size_t j = 0; j < i; ++j)
            closest = std::min(
                closest, square_length(to_glm(mesh.positions[i]) - to_glm(mesh.positions[j])));
    return std::sqrt(closest);
}

std::set<std::pair<Double3, Double3>> border_of(const Mesh& mesh) {
    std::set<std::pair<Double3, Double3>> border;
    for (const Edge& edge : border_edges(mesh))
        border.emplace(mesh.positions[edge.from], mesh.positions[edge.to]);
    return border;
}

/// From a lattice of points on each triangle of `from`.
double farthest_from(const Mesh& from, const Mesh& to, int divisions) {
    const Bvh surface(facets_of(to));
    double farthest = 0;
    for (const auto& [a, b, c] : facets_of(from))
        for (int i = 0; i <= divisions; ++i)
            for (int j = 0; i + j <= divisions; ++j) {
                const glm::dvec3 way = (b - a) * double(i) + (c - a) * double(j);
                farthest =
                    std::max(farthest, surface.nearest(a + way / double(divisions)).distance);
            }
    return farthest;
}

auto cavity_count(const Mesh& mesh) {
    return std::ranges::count_if(find_shells(mesh).list, &Shell::is_cavity);
}

} // namespace

TEST_CASE("Filling cavities also drops what lies in them") {
    Mesh nested =
        joined(joined(cube(4), inside_out(cube(3))), joined(cube(2), inside_out(cube(1))));
    CHECK(measure(finish(nested, {.fill_cavities = true}).mesh).volume == Approx(512));

    // The cube is within the cavity's bounds, but outside the cavity.
    nested = joined(inside_out(torus(3, 1, 16)), cube(0.5));
    CHECK(measure(finish(nested, {.fill_cavities = true}).mesh).volume == Approx(1));

    Mesh open = inside_out(cube(1));
    open.triangles.pop_back();
    CHECK(finish(open, {.fill_cavities = true}).mesh.triangles.size() == 11);
}

TEST_CASE("The largest part has the most area and is no cavity") {
    const Mesh detailed_speck = torus(0.2, 0.1, 20);
    const Mesh wire = box({10, 0, 0}, {40, 0.1, 0.1});
    const Mesh roomier_cavity = inside_out(cube(3));
    const Mesh all = joined(joined(detailed_speck, wire), joined(cube(2), roomier_cavity));
    const Mesh largest = finish(all, {.largest = true}).mesh;
    CHECK(largest.positions == cube(2).positions);
    CHECK(largest.triangles == cube(2).triangles);
}

TEST_CASE("Small parts go, and the rest keep their normals") {
    const Mesh mesh =
        reference_mesh(distance_volume({{24, 12, 12}},
                                       [](const glm::dvec3& p) {
                                           return std::min(glm::distance(p, {4, 5, 5}) - 1.6,
                                                           glm::distance(p, {15, 5, 5}) - 4.2);
                                       }),
                       0, Side::below);
    const Mesh kept = finish(mesh, {.min_size = 4}).mesh;
    CHECK(measure(kept).components == 1);
    CHECK(measure(kept).bounds.lower[0] > 10);
    CHECK(kept.vertex_gap == mesh.vertex_gap);
    const auto original = std::ranges::find(mesh.positions, kept.positions.back());
    CHECK(kept.normals.back() == mesh.normals.at(original - mesh.positions.begin()));

    CHECK(measure(finish(mesh, {.min_size = 3}).mesh).components == 2);
    const FinishResult nothing = finish(mesh, {.min_size = 9, .smooth = 2, .simplify = 0.5});
    CHECK(nothing.mesh.positions.empty());
    CHECK_FALSE(nothing.stopped_short);
}

TEST_CASE("Smoothing takes off terraces without shrinking") {
    const Mesh rough = terraced_ball();
    const Mesh smooth = finish(rough, {.smooth = 30}).mesh;
    const double round_area = 4 * std::numbers::pi * 144;
    CHECK(measure(rough).area > 1.07 * round_area);
    CHECK(measure(smooth).area < 1.035 * round_area);
    CHECK(measure(smooth).volume == Approx(measure(rough).volume).epsilon(0.015));
    double least_outward = 1;
    for (std::size_t i = 0; i < smooth.positions.size(); ++i)
        least_outward =
            std::min(least_outward, glm::dot(glm::dvec3(to_glm(smooth.normals.at(i))),
                                             glm::normalize(to_glm(smooth.positions[i]))));
    CHECK(least_outward > 0.93);
}

TEST_CASE("No number of smoothing steps changes a volume or blows a shape up") {
    const int steps = GENERATE(1, 100, 3000);
    const double radius = GENERATE(2.6, 7.0);
    CAPTURE(steps);
    const Mesh rough = reference_mesh(ball(18, radius), 0, Side::below);
    const Measurements smooth = measure(finish(rough, {.smooth = steps}).mesh);
    CHECK(smooth.volume == Approx(measure(rough).volume).epsilon(0.005));
    CHECK(smooth.bounds.upper[0] - smooth.bounds.lower[0] == Approx(2 * radius).epsilon(0.1));
}

TEST_CASE("The sides of a thin wall do not pass through each other") {
    const Mesh raw =
        reference_mesh(distance_volume({{22, 22, 22}},
                                       [](const glm::dvec3& p) {
                                           const double r = glm::length(p - 10.4);
                                           return std::abs(std::abs(r - 7) - 1.2) - 0.72;
                                       }),
                       0, Side::below);
    const FinishOptions options =
        GENERATE(FinishOptions{.smooth = 30}, FinishOptions{.simplify = 0.02},
                 FinishOptions{.smooth = 30, .simplify = 0.01}, FinishOptions{.tolerance = 2});
    const Mesh mesh = finish(raw, options).mesh;
    CHECK(find_crossings(as_floats(mesh)).empty());
    CHECK(cavity_count(mesh) == 2);
    CHECK(double(mesh.triangles.size()) <=
          (options.smooth == 30 && options.simplify == 1 ? 1 : 0.03) *
              double(raw.triangles.size()));
}

TEST_CASE("A tolerance holds both ways at every point, and is used up") {
    const double tolerance = GENERATE(0.05, 0.3);
    const Mesh fine = GENERATE(reference_mesh(ball(20, 8), 0, Side::below), tangle(1, false));
    const FinishResult result = finish(fine, {.tolerance = tolerance});
    const double farthest =
        std::max(farthest_from(fine, result.mesh, 4), farthest_from(result.mesh, fine, 12));
    CHECK(farthest <= result.deviation);
    CHECK(result.deviation <= tolerance);
    CHECK(farthest > 0.85 * (tolerance > 0.1 ? tolerance : result.deviation));
    CHECK(result.mesh.triangles.size() < fine.triangles.size());
    CHECK(find_crossings(result.mesh).empty());
    CHECK_FALSE(result.stopped_short);
}

TEST_CASE("A tolerance makes a few triangles of flat faces, or stops at a fraction") {
    const Mesh block = reference_mesh(tabulate({{40, 30, 20}}, [](const glm::ivec3&) { return 1; }),
                                      0.5, Side::above, true);
    const FinishResult result = finish(block, {.tolerance = 0.01});
    CHECK(result.mesh.triangles.size() < 400);
    CHECK(measure(result.mesh).volume == Approx(measure(block).volume).epsilon(1e-3));
    CHECK(finish(block, {.simplify = 0.5, .tolerance = 0.01}).mesh.triangles.size() ==
          block.triangles.size() / 2);
    CHECK(finish(terraced_ball(), {.simplify = 0.01, .tolerance = 0.01}).stopped_short);
}

TEST_CASE("A tolerance may be larger than the mesh, or finer than its coordinates") {
    const Mesh block = reference_mesh(tabulate({{60, 50, 30}}, [](const glm::ivec3&) { return 1; }),
                                      0.5, Side::above, true);
    const FinishResult coarse = finish(block, {.tolerance = 1.5});
    CHECK(coarse.mesh.triangles.size() <= 16);
    CHECK(finish(torus(2, 1, 20), {.tolerance = 1e9}).deviation < 6);

    const Mesh far = terraced_ball(5e6);
    CHECK(finish(far, {.tolerance = 1e-6}).mesh.triangles == far.triangles);
    CHECK(finish(far, {.tolerance = 2e-5}).mesh.triangles.size() < far.triangles.size());
}

TEST_CASE("Smoothing spares a speck") {
    const Mesh speck = reference_mesh(ball(5, 1.2), 0, Side::below);
    CHECK(finish(speck, {.smooth = 100}).mesh.positions == speck.positions);
}

TEST_CASE("Simplifying keeps the shape in stout, upright triangles, also at survey coordinates") {
    const double shift = GENERATE(0.0, 6e6);
    const Mesh fine = terraced_ball(shift);
    const FinishResult result = finish(fine, {.smooth = 10, .simplify = 0.1});
    const Mesh& coarse = result.mesh;
    CHECK_FALSE(result.stopped_short);
    CHECK(double(coarse.triangles.size()) == Approx(0.1 * double(fine.triangles.size())).margin(2));
    CHECK(measure(coarse).volume == Approx(measure(fine).volume).epsilon(0.01));
    double least_outward = 1;
    double least_stout = 1;
    for (const Triangle& triangle : coarse.triangles) {
        const Facet facet = facet_of(coarse.positions, triangle);
        const glm::dvec3 outward = glm::normalize(facet.centroid() - glm::dvec3(shift, 0, 0));
        least_outward = std::min(least_outward, glm::dot(glm::normalize(facet.normal()), outward));
        least_stout = std::min(least_stout, 2 * facet.area() / std::pow(facet.longest_side(), 2));
    }
    CHECK(least_outward > 0.75);
    CHECK(least_stout >= 0.05);
}

TEST_CASE("Simplifying keeps flat faces and their edges") {
    const Mesh block = reference_mesh(tabulate({{20, 15, 10}}, [](const glm::ivec3&) { return 1; }),
                                      0.5, Side::above, true);
    const Mesh coarse = finish(block, {.simplify = 0.1}).mesh;
    CHECK(measure(coarse).volume == Approx(measure(block).volume).epsilon(1e-3));
    CHECK(measure(coarse).area == Approx(measure(block).area).epsilon(2e-3));
}

TEST_CASE("Simplifying says when it must stop short") {
    const FinishResult result = finish(torus(2, 1, 20), {.simplify = 0.005});
    const Mesh& coarse = result.mesh;
    CHECK(result.stopped_short);
    CHECK(coarse.triangles.size() < 60);
    CHECK(measure(coarse).genus == 1);
    CHECK(defect(coarse, true).empty());
}

TEST_CASE("Finishing a tangle keeps it sound, with its topology and borders") {
    const unsigned seed = GENERATE(0U, 1U, 2U, 3U);
    const bool cap = GENERATE(false, true);
    const auto [smooth, simplify] =
        GENERATE(std::pair(3, 1.0), std::pair(200, 1.0), std::pair(0, 0.5), std::pair(0, 0.001),
                 std::pair(20, 0.2));
    CAPTURE(seed, cap, smooth, simplify);
    const Mesh raw = tangle(seed, cap);
    const Mesh mesh = finish(raw, {.smooth = smooth, .simplify = simplify}).mesh;

    CHECK_THAT(defect(mesh, cap), Catch::Matchers::Equals(""));
    CHECK_THAT(defect(as_floats(mesh), cap), Catch::Matchers::Equals(""));
    CHECK(find_crossings(as_floats(mesh)).empty());
    CHECK(mesh.normals.size() == mesh.positions.size());
    CHECK(mesh.vertex_gap > 5e-4);
    CHECK(mesh.vertex_gap <= closest_pair(mesh));
    CHECK(measure(mesh).components == measure(raw).components);
    CHECK(measure(mesh).genus == measure(raw).genus);
    CHECK(cavity_count(mesh) == cavity_count(raw));
    CHECK((border_of(mesh) == border_of(raw)));
}

TEST_CASE("A mesh that crosses itself is finished elsewhere, and its gap admits it") {
    const Mesh twins = joined(terraced_ball(), terraced_ball(20));
    const FinishResult result = finish(twins, {.smooth = 5, .simplify = 0.5});
    CHECK_FALSE(result.stopped_short);
    CHECK(measure(result.mesh).volume == Approx(measure(twins).volume).epsilon(0.01));
    CHECK(result.mesh.vertex_gap == 0);
}

TEST_CASE("Finishing reports, cancels and repeats") {
    const Mesh raw = reference_mesh(waves({32, 32, 32}), 0);
    REQUIRE(raw.positions.size() > 6000); // More than one block.
    const double tolerance = GENERATE(0.0, 0.05);
    check_job(
        [&](const Progress& progress) {
            const Mesh mesh = finish(raw, {.largest = true,
                                           .smooth = 4,
                                           .simplify = 0.3,
                                           .progress = progress,
                                           .tolerance = tolerance})
                                  .mesh;
            return std::pair(mesh.positions, mesh.triangles);
        },
        3);
}

TEST_CASE("Senseless finishing options are refused") {
    const auto refused = [](const FinishOptions& options, std::string_view words) {
        check_error([&] { finish(cube(1), options); }, ErrorCode::invalid_argument, words);
    };
    refused({.min_size = -1}, "minimum size");
    refused({.smooth = -1}, "smoothing steps");
    refused({.smooth = 20'000}, "smoothing steps");
    refused({.tolerance = NAN}, "tolerance");
    for (const double fraction : {0.0, 25.0, double(NAN)})
        refused({.simplify = fraction}, "fraction");
}
