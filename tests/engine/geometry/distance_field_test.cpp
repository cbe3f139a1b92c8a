#include <isomarch/distance_field.hpp>
#include <isomarch/measure.hpp>

#include "engine/core/math.hpp"
#include "tests/engine/geometry/jobs.hpp"
#include "tests/engine/geometry/models.hpp"
#include "tests/support/reference_mesher.hpp"
#include "tests/support/volumes.hpp"

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include <cmath>
#include <numbers>

using namespace isomarch;
using namespace isomarch::test;

namespace {

using Distance = std::function<double(glm::dvec3)>;

Distance to_box(const Double3& lower, const Double3& upper) {
    return [=](const glm::dvec3& p) {
        const glm::dvec3 out = glm::max(to_glm(lower) - p, p - to_glm(upper));
        return glm::length(glm::max(out, 0.0)) + std::min(std::max({out.x, out.y, out.z}), 0.0);
    };
}

/// The largest error, in steps, among the samples that are within `band` steps of the offset.
double worst_error(const Mesh& model, const DistanceFieldOptions& options, const Distance& distance,
                   double band = 2) {
    const Volume field = distance_field(model, options);
    const Volume truth = distance_volume(field.grid(), distance);
    const auto [nx, ny, nz] = field.grid().size;
    const double step = field.grid().to_world.spacing()[0];
    double worst = -1;
    for (int i = 0; i < nx * ny * nz; ++i) {
        const Int3 at{i % nx, i / nx % ny, i / nx / ny};
        if (std::isnan(field.value(at)))
            FAIL("a sample is NaN");
        if (std::abs(truth.value(at) - options.offset) < band * step)
            worst = std::max(worst, std::abs(field.value(at) - truth.value(at)) / step);
    }
    REQUIRE(worst >= 0);
    return worst;
}

Measurements remesh(const Mesh& model, const DistanceFieldOptions& options, bool cap = false) {
    const Volume field = distance_field(model, options);
    return measure(reference_mesh(field, options.offset, field.info().inside, cap));
}

} // namespace

TEST_CASE("A model's field is the same box by box, whether the model is sound or not") {
    Mesh model = torus(3, 1, 12);
    if (GENERATE(false, true))
        model.triangles.resize(model.triangles.size() - 5);
    const DistanceFieldOptions options{.resolution = 60, .offset = 0.3};
    const Volume whole = distance_field(model, options);
    const VolumeSource source = distance_source(model, options);
    CHECK(source.info.grid == whole.grid());
    for (const Region& box : {Region{{17, 3, 2}, {20, 31, 9}}, Region{{59, 32, 16}, {1, 1, 1}},
                              Region{{0, 0, 15}, {60, 60, 3}}})
        CHECK(std::ranges::equal(source.read(box).bytes(), whole.crop(box).bytes()));
}

TEST_CASE("A box's distances are exact round any offset, whichever way it faces") {
    const double offset = GENERATE(0.0, 0.7, -0.3);
    const double far = GENERATE(0.0, 5e6);
    CAPTURE(offset, far);
    const Double3 lower{far, far, 0};
    const Double3 upper{far + 3, far + 2, 1.5};
    const DistanceFieldOptions options{.resolution = 37, .offset = offset};
    CHECK(worst_error(box(lower, upper), options, to_box(lower, upper)) < 1e-3);
    CHECK(worst_error(inside_out(box(lower, upper)), options, to_box(lower, upper)) < 1e-3);
}

TEST_CASE("Faces that are wound against their neighbours are turned over") {
    Mesh model = box({0, 0, 0}, {3, 2, 1});
    for (const int turned : {0, 1, 4, 9})
        std::swap(model.triangles[turned][0], model.triangles[turned][1]);
    CHECK(worst_error(model, {.resolution = 30}, to_box({0, 0, 0}, {3, 2, 1})) < 1e-3);

    // Most of the outer box faces outward, so the inner one stays a cavity.
    const Mesh hollow = joined(model, inside_out(box({1, 0.5, 0.25}, {2, 1.5, 0.75})));
    CHECK(remesh(hollow, {.resolution = 50}).volume == Approx(5.5).epsilon(0.01));
}

TEST_CASE("A model encloses what it is meant to, however its faces are wound and numbered") {
    const auto unshared = [](const Mesh& mesh) {
        Mesh soup;
        for (const auto& [a, b, c] : mesh.triangles)
            soup = joined(
                soup, {{mesh.positions[a], mesh.positions[b], mesh.positions[c]}, {}, {{0, 1, 2}}});
        return soup;
    };
    const auto shuffled = [&](Mesh mesh) {
        for (std::size_t face = 0; face < mesh.triangles.size(); ++face)
            if (face * 7 % 12 < 6)
                std::ranges::reverse(mesh.triangles[face]);
        return unshared(mesh);
    };
    const auto doubled = [](Mesh mesh, std::size_t count) {
        std::copy_n(inside_out(mesh).triangles.begin(), count, std::back_inserter(mesh.triangles));
        return mesh;
    };
    const auto lidless = [](Mesh mesh) {
        mesh.triangles.resize(10);
        return mesh;
    };
    const Mesh cube = box({0, 0, 0}, {4, 4, 4});
    const Mesh core = box({1, 1, 1}, {3, 3, 3});
    const Mesh crossing = box({3, 1, 1}, {6, 3, 3});
    const Mesh hollow = joined(cube, inside_out(core));
    const Mesh twins = joined(cube, box({4, 0, 0}, {8, 4, 4}));
    Mesh mirrored = cube; // Its faces have the other diagonals.
    for (Double3& position : mirrored.positions)
        position = {4 - position[0], position[1], position[2]};

    const auto check = [](const char* name, const Mesh& model, double volume,
                          std::uint64_t shells) {
        CAPTURE(name);
        const Measurements found = remesh(model, {.resolution = 40});
        CHECK(found.volume == Approx(volume).epsilon(0.025));
        CHECK(found.components == shells);
    };
    check("two-sided", doubled(cube, 12), 64, 1);
    check("partly two-sided", doubled(cube, 5), 64, 1);
    check("two-sided, numbered apart", joined(cube, inside_out(cube)), 64, 1);
    check("two-sided, cut differently", unshared(joined(cube, mirrored)), 64, 1);
    check("a soup", shuffled(cube), 64, 1);
    check("a hollow soup", shuffled(hollow), 56, 2);
    check("hollow", unshared(hollow), 56, 2);
    check("a part within a part", joined(cube, core), 64, 1);
    check("an inside-out part", joined(cube, inside_out(crossing)), 72, 1);
    check("the larger part inside out", joined(inside_out(cube), crossing), 72, 1);
    check("an open part inside out", joined(cube, inside_out(lidless(box({1, 1, -2}, {3, 3, 2})))),
          72, 1);
    check("a hollow part inside out", joined(box({5, 0, 0}, {9, 4, 4}), inside_out(hollow)), 120,
          3);
    const Mesh posts = joined(cube, box({5, 0, 0}, {9, 4, 4}));
    check("an inside-out strut", joined(posts, inside_out(crossing)), 132, 1);
    const Mesh cavities =
        joined(box({0.5, 1, 1}, {2.1, 3, 3}), box({2, 0.5, 0.5}, {3.5, 3.5, 3.5}));
    CHECK(remesh(joined(cube, inside_out(cavities)), {.resolution = 40}).volume < 46);
    Mesh blocks;
    for (const double x : {0, 1, 2})
        for (const double y : {0, 1, 2})
            for (const double z : {0, 1, 2})
                blocks = joined(blocks, box({x, y, z}, {x + 1, y + 1, z + 1}));
    check("blocks", unshared(blocks), 27, 1);
    check("a soup of blocks", shuffled(blocks), 27, 1);
    check("two-sided blocks", unshared(doubled(blocks, blocks.triangles.size())), 27, 1);
    Mesh rounded = shuffled(cube);
    for (int vertex = 0; Double3 & position : rounded.positions)
        position[0] += 1e-7 * vertex++;
    check("a soup with rounding errors", rounded, 64, 1);
    check("face to face", unshared(twins), 128, 1);
    check("face to face and two-sided", unshared(doubled(twins, 24)), 128, 1);
}

TEST_CASE("Far from the offset, distances are still roughly right") {
    CHECK(worst_error(box({0, 0, 0}, {1, 1, 1}), {.resolution = 50, .offset = 1},
                      to_box({0, 0, 0}, {1, 1, 1}), 100) < 8);
}

TEST_CASE("The default bounds hold the offset surface without a cap") {
    const double offset = GENERATE(0.0, 0.4, -0.2);
    CAPTURE(offset);
    const DistanceFieldOptions options{.resolution = 64, .offset = offset};
    const Measurements found = remesh(torus(2, 1, 96), options);
    CHECK(found.closed);
    CHECK(found.components == 1);
    CHECK(found.genus == 1);
    CHECK(found.volume == Approx(std::pow(2 * std::numbers::pi * (1 + offset), 2)).epsilon(0.01));
}

TEST_CASE("Faces buried where parts overlap or touch leave no dent") {
    const double offset = GENERATE(0.0, -0.4);
    const double second_start = GENERATE(1.125, 2.125);
    CAPTURE(offset, second_start);
    const Mesh parts = joined(box({0, 0, 0}, {2.125, 2, 2}), box({second_start, 0, 0}, {4, 2, 2}));
    const Distance whole = to_box({0, 0, 0}, {4, 2, 2});
    CHECK(worst_error(parts, {.resolution = 40, .offset = offset}, whole) < 0.35);

    // These bounds put samples on the buried faces, and on their diagonals.
    const Measurements found =
        remesh(parts, {.resolution = 24, .bounds = {{{-1, -1, -1}, {5, 3, 3}}}, .offset = offset});
    CHECK(found.components == 1);
    CHECK(found.genus == 0);
}

TEST_CASE("A hole is spanned, and the span moves with the offset") {
    const double offset = GENERATE(0.0, 0.3, -0.3);
    CAPTURE(offset);
    // A taller neighbour keeps the hole away from the bounds of the model.
    Mesh cup = box({0, 0, 0}, {2, 2, 2});
    cup.triangles.resize(10);
    const Mesh model = joined(cup, box({4, 0, 0}, {5, 2, 3}));
    const Distance both = [](const glm::dvec3& p) {
        return std::min(to_box({0, 0, 0}, {2, 2, 2})(p), to_box({4, 0, 0}, {5, 2, 3})(p));
    };
    CHECK(worst_error(model, {.resolution = 48, .offset = offset}, both) < 0.5);
}

TEST_CASE("A doubled face does not swell the solid beyond the model") {
    Mesh model = box({0, 0, 0}, {1, 1, 1});
    for (const int copy : {0, 0, 1, 1})
        model.triangles.push_back(model.triangles[10 + copy]);
    const Measurements found = remesh(model, {.resolution = 32});
    CHECK(found.closed);
    CHECK(found.bounds.upper[2] == Approx(1).margin(1e-3));
}

TEST_CASE("A sheet encloses nothing until an offset thickens it") {
    const Mesh sheet{.positions = {{0, 0, 0}, {4, 0, 0}, {4, 4, 0}, {0, 4, 0}},
                     .triangles = {{0, 1, 2}, {0, 2, 3}, {0, 0, 1}}};
    CHECK(remesh(sheet, {.resolution = 32}).components == 0);
    CHECK(worst_error(sheet, {.resolution = 32, .offset = 0.5}, to_box({0, 0, 0}, {4, 4, 0})) <
          1e-3);
}

TEST_CASE("Bounds that cut a model still feel the surface beyond them") {
    const Mesh parts = joined(box({0, 0, 0}, {2.5, 4, 4}), box({1.5, 0, 0}, {4, 4, 4}));
    const DistanceFieldOptions core{
        .resolution = 20, .bounds = {{{0.8, 0.8, 0.8}, {3.2, 3.2, 3.2}}}, .offset = -1};
    CHECK(distance_field(parts, core).grid() == Grid::dividing(*core.bounds, 20));
    CHECK(worst_error(parts, core, to_box({0, 0, 0}, {4, 4, 4})) < 0.02);
    CHECK(remesh(parts, {.resolution = 8, .bounds = {{{9, 9, 9}, {10, 10, 10}}}}).components == 0);
}

TEST_CASE("The coarsest resolutions still give a field") {
    const int resolution = GENERATE(1, 3, 5);
    CHECK(remesh(box({0, 0, 0}, {1, 1, 1}), {.resolution = resolution}, true).components == 1);
}

TEST_CASE("Sampling a model reports, cancels and repeats") {
    check_job(
        [](const Progress& progress) {
            const Volume field =
                distance_field(torus(2, 1, 64), {.resolution = 40, .progress = progress});
            return std::vector(field.bytes().begin(), field.bytes().end());
        },
        1);
}

TEST_CASE("A model or option that gives no field is refused") {
    const auto refused = [](const Mesh& model, const DistanceFieldOptions& options,
                            std::string_view words, ErrorCode code = ErrorCode::invalid_argument) {
        check_error([&] { distance_field(model, options); }, code, words);
    };
    const Mesh cube = box({0, 0, 0}, {1, 1, 1});
    refused({}, {}, "no triangle");
    refused(box({1, 1, 1}, {1, 1, 1}), {}, "no triangle");
    refused(box({0, 0, 0}, {1, NAN, 1}), {}, "not finite");
    refused(cube, {.offset = INFINITY}, "offset");
    refused(cube, {.resolution = 0}, "resolution");
    refused(cube, {.resolution = 1300}, "lower the resolution", ErrorCode::too_large);
}
