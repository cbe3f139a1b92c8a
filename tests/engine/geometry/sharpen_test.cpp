#include <isomarch/check.hpp>
#include <isomarch/finish.hpp>
#include <isomarch/measure.hpp>
#include <isomarch/sharpen.hpp>

#include "engine/geometry/search/bvh.hpp"
#include "tests/engine/geometry/jobs.hpp"
#include "tests/engine/geometry/models.hpp"
#include "tests/support/mesh_checks.hpp"
#include "tests/support/reference_mesher.hpp"
#include "tests/support/volumes.hpp"

#include <glm/gtc/quaternion.hpp>

#include <numbers>
#include <random>

namespace isomarch::test {
namespace {

using Shape = std::function<double(glm::dvec3)>;

/// Unit steps, about the origin.
Grid centred_grid(int size) {
    const double first = (1 - size) / 2.0;
    return {{size, size, size}, Affine::from_spacing({1, 1, 1}, {first, first, first})};
}

/// By differences, as a shader's is.
FieldProbe probe_of(const Shape& shape) {
    return [shape](std::span<const Double3> points, double) {
        std::vector<FieldPoint> found;
        for (const Double3& point : points) {
            found.push_back({shape(to_glm(point))});
            for (int axis = 0; axis < 3; ++axis) {
                const glm::dvec3 reach = glm::dmat3(0.002)[axis];
                found.back().gradient[axis] =
                    (shape(to_glm(point) + reach) - shape(to_glm(point) - reach)) / 0.004;
            }
        }
        return found;
    };
}

Mesh sharp_mesh_of(const Shape& shape, int size, bool cap = false) {
    const Grid grid = centred_grid(size);
    return sharpen(reference_mesh(distance_volume(grid, shape), 0, Side::below, cap),
                   probe_of(shape), grid, {.cap = cap});
}

double box_distance(const glm::dvec3& point, const glm::dvec3& half) {
    const glm::dvec3 beyond = glm::abs(point) - half;
    return glm::length(glm::max(beyond, 0.0)) +
           std::min(std::max({beyond.x, beyond.y, beyond.z}), 0.0);
}

/// The first is none.
glm::dmat3 some_rotation(unsigned seed) {
    std::mt19937 random(seed);
    const auto share = [&] { return seed == 0 ? 0 : double(random() % 2001) / 1000 - 1; };
    return glm::mat3_cast(glm::normalize(glm::dquat{0.5, share(), share(), share()}));
}

double gap_to_vertex(const Mesh& mesh, const glm::dvec3& point) {
    double gap = HUGE_VAL;
    for (const Double3& position : mesh.positions)
        gap = std::min(gap, glm::distance(to_glm(position), point));
    return gap;
}

} // namespace

TEST_CASE("A drilled, chamfered bracket gets its corners and edges at any rotation") {
    const unsigned seed = GENERATE(range(0U, 8U));
    const glm::dmat3 turn = some_rotation(seed);
    CAPTURE(seed);
    const Mesh mesh = sharp_mesh_of(
        [&](const glm::dvec3& world) {
            const glm::dvec3 p = world * turn;
            return std::max(
                {box_distance(p, {14, 12, 3}), -box_distance(p - glm::dvec3(14, 12, 0), {10, 9, 9}),
                 (-p.x - p.y - 22) / std::numbers::sqrt2, 4.5 - std::hypot(p.x + 4, p.y)});
        },
        42);
    CHECK(defect(mesh, true) == "");
    CHECK(check_mesh(mesh).is_sound());
    CHECK(measure(mesh).components == 1);

    const Bvh surface(facets_of(mesh));
    double corner_gap = 0;
    double edge_gap = 0;
    const auto try_point = [&](const glm::dvec3& point) {
        edge_gap = std::max(edge_gap, surface.nearest(turn * point).distance);
    };
    const std::vector<glm::dvec2> outline{{-10, -12}, {14, -12}, {14, 3},  {4, 3},
                                          {4, 12},    {-14, 12}, {-14, -8}};
    for (std::size_t corner = 0; corner < outline.size(); ++corner)
        for (const double z : {-3, 3}) {
            const glm::dvec3 from(outline[corner], z);
            corner_gap = std::max(corner_gap, gap_to_vertex(mesh, turn * from));
            for (int step = 0; step < 100; ++step) {
                const double share = step / 100.0;
                const double angle = double(corner) + share;
                try_point(glm::mix(from, {outline[(corner + 1) % outline.size()], z}, share));
                try_point({from.x, from.y, z * share});
                try_point({4.5 * std::cos(angle) - 4, 4.5 * std::sin(angle), z});
            }
        }
    CHECK(corner_gap < 0.05);
    CHECK(edge_gap < 0.1);
}

TEST_CASE("A smooth shape comes out no worse, and with no crease") {
    const double radius = GENERATE(1.7, 9.3);
    const Shape shape = [&](const glm::dvec3& p) { return glm::length(p - 0.1) - radius; };
    const auto error_of = [&](const Mesh& mesh) {
        double error = 0;
        for (const Facet& facet : facets_of(mesh))
            error = std::max({error, std::abs(shape(facet.centroid())), std::abs(shape(facet.a))});
        return error;
    };
    const Mesh sharp = sharp_mesh_of(shape, 24);
    CHECK(error_of(sharp) <
          error_of(reference_mesh(distance_volume(centred_grid(24), shape), 0, Side::below)));
    CHECK(split_creases(sharp).positions.size() == sharp.positions.size());
}

TEST_CASE("A cap has sharp edges, and an open border stays in its plane") {
    const Shape bar = [](const glm::dvec3& p) { return box_distance(p, {99, 3.2, 2.1}); };
    CHECK(measure(sharp_mesh_of(bar, 12, true)).volume == Approx(12 * 6.4 * 4.2).epsilon(1e-3));
    const Mesh open = sharp_mesh_of(bar, 12);
    CHECK(defect(open, false) == "");
    CHECK(measure(open).bounds.upper[0] == 5.5);
}

TEST_CASE("A field that is finer than its grid, broken or not finite gives a sound mesh") {
    const Shape shape =
        GENERATE(Shape([](const glm::dvec3& p) {
                     return std::sin(2.9 * p.x) + std::abs(std::sin(2.3 * p.y + p.z)) - 0.7;
                 }),
                 Shape([](const glm::dvec3& p) { return glm::length(p) < 4 ? -1 : 1; }),
                 Shape([](const glm::dvec3& p) {
                     return p.x > 1.2 ? double(NAN) : box_distance(p, {3, 3, 3});
                 }));
    const Mesh mesh = sharp_mesh_of(shape, 12, true);
    CHECK(mesh.triangles.size() > 100);
    CHECK(defect(mesh, true) == "");
    CHECK(check_mesh(mesh).is_sound());
}

TEST_CASE("A model's own triangles give the edges, and creases are split only to draw") {
    const Grid grid = centred_grid(12);
    const Mesh plain = reference_mesh(
        distance_volume(grid, [](const glm::dvec3& p) { return box_distance(p, {4.2, 3.1, 2.3}); }),
        0, Side::below);
    const FieldProbe probe = distance_probe(box({-4.2, -3.1, -2.3}, {4.2, 3.1, 2.3}));
    check_job(
        [&](const Progress& progress) {
            return sharpen(plain, probe, grid, {}, progress).positions;
        },
        1);

    const Mesh mesh = finish(sharpen(plain, probe, grid), {.tolerance = 0.05}).mesh;
    CHECK(mesh.positions.size() == 8);
    const Mesh drawn = split_creases(mesh);
    CHECK(drawn.positions.size() == 24);
    for (const Triangle& triangle : drawn.triangles)
        for (const std::uint32_t vertex : triangle)
            CHECK(glm::dot(glm::normalize(facet_of(drawn.positions, triangle).normal()),
                           glm::dvec3(to_glm(drawn.normals[vertex]))) > 0.9999);
    check_error([&] { std::ignore = sharpen(mesh, probe, grid); }, ErrorCode::invalid_argument,
                "extracted");
}

TEST_CASE("Hollowing keeps the outside as it is, and gives a sharp mesh a sharp cavity") {
    const Mesh solid =
        sharp_mesh_of([](const glm::dvec3& p) { return box_distance(p, {6.2, 5.2, 4.2}); }, 16);
    const FinishResult hollow = finish(solid, {.hollow = 2});
    CHECK_FALSE(hollow.stayed_solid);
    CHECK(
        std::equal(solid.positions.begin(), solid.positions.end(), hollow.mesh.positions.begin()));
    const double wall = 12.4 * 10.4 * 8.4 - 8.4 * 6.4 * 4.4;
    CHECK(measure(hollow.mesh).volume == Approx(wall).epsilon(1e-3));
    CHECK(find_thin_walls(hollow.mesh, 1.9).triangles.empty());
    CHECK(find_thin_walls(hollow.mesh, 2.1).area > 2 * 8.4 * 6.4);

    const Mesh drained = finish(solid, {.hollow = 2, .drains = {{{0, 0, -9}, 3}}}).mesh;
    CHECK(check_mesh(drained).is_sound());
    CHECK(measure(drained).volume == Approx(wall - 2 * 1.5 * 1.5 * 3.1416).epsilon(1e-3));

    const Mesh plates = joined(box({0, 0, 0}, {60, 40, 10}), box({10, 10, -3}, {22, 22, -2}));
    CHECK(find_thin_walls(
              joined(box({0, 0, 0}, {60, 40, 10}), inside_out(box({7, 9, 1}, {19, 21, 5}))), 1.5)
              .area == Approx(2 * 144).epsilon(0.03));
    CHECK(measure(finish(plates, {.hollow = 2, .drains = {{{16, 16, -0.5}, 8}}}).mesh).genus == 0);
    check_error([&] { finish(plates, {.hollow = 2, .drains = {{{16, 16, -9}, 4}}}); },
                ErrorCode::invalid_argument, "no cavity");

    Mesh open = solid;
    open.triangles.pop_back();
    check_error([&] { finish(open, {.hollow = 2}); }, ErrorCode::invalid_argument, "open");
}

} // namespace isomarch::test
