#include <isomarch/finish.hpp>
#include <isomarch/measure.hpp>

#include "engine/geometry/finish/separate.hpp"
#include "engine/geometry/finish/shells.hpp"
#include "engine/geometry/mesh/topology.hpp"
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

TEST_CASE("Smoothing spares a speck") {
    const Mesh speck = reference_mesh(ball(5, 1.2), 0, Side::below);
    CHECK(finish(speck, {.smooth = 100}).mesh.positions == speck.positions);
}

TEST_CASE("Simplifying keeps the shape in stout, upright triangles, also at survey coordinates") {
    const double shift = GENERATE(0.0, 6e6);
    const Mesh fine = terraced_ball(shift);
    const auto [coarse, stopped_short] = finish(fine, {.smooth = 10, .simplify = 0.1});
    CHECK_FALSE(stopped_short);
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
    const auto [coarse, stopped_short] = finish(torus(2, 1, 20), {.simplify = 0.005});
    CHECK(stopped_short);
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
    CHECK(mesh.normals.size() == mesh.positions.size());
    CHECK(mesh.vertex_gap > 5e-4);
    CHECK(mesh.vertex_gap <= closest_pair(mesh));
    CHECK(measure(mesh).components == measure(raw).components);
    CHECK(measure(mesh).genus == measure(raw).genus);
    CHECK(cavity_count(mesh) == cavity_count(raw));
    CHECK((border_of(mesh) == border_of(raw)));
}

TEST_CASE("Vertices that meet are parted, or else the resolution admits it") {
    Mesh touching = joined(cube(1), box({1, 1, 1}, {2, 2, 2}));
    Mesh open = touching;
    CHECK(separate_vertices(touching, 0.01) == 0.01);
    CHECK(closest_pair(touching) == Approx(0.015));

    open.triangles = {{5, 6, 7}, {8, 9, 10}};
    CHECK(separate_vertices(open, 0.01) == 0);
}

TEST_CASE("Finishing reports, cancels and repeats") {
    const Mesh raw = terraced_ball();
    check_job(
        [&](const Progress& progress) {
            const Mesh mesh =
                finish(raw, {.largest = true, .smooth = 4, .simplify = 0.3, .progress = progress})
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
    for (const double fraction : {0.0, 25.0, double(NAN)})
        refused({.simplify = fraction}, "fraction");
}
