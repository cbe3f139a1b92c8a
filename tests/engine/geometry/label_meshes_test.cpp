#include <isomarch/check.hpp>
#include <isomarch/label_meshes.hpp>
#include <isomarch/measure.hpp>

#include "engine/geometry/mesh/shapes.hpp"
#include "tests/engine/geometry/models.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/mesh_checks.hpp"
#include "tests/support/volumes.hpp"

#include <map>
#include <random>

namespace isomarch::test {
namespace {

LabelMeshes all_labels(const Volume& volume, const FinishOptions& finishing = {}) {
    std::vector<LabelValue> present;
    for (const Label& label : labels(volume))
        if (label.value != 0)
            present.push_back(label.value);
    return mesh_labels(source_of(volume), present, finishing);
}

/// The triangles that no other part has the other way round.
Mesh outer_skin(const LabelMeshes& meshes) {
    std::map<std::array<Double3, 3>, int> counts;
    for (const LabelMesh& part : meshes.parts)
        for (const auto& [a, b, c] : part.mesh.triangles) {
            const auto& at = part.mesh.positions;
            std::array corners{at[a], at[b], at[c]};
            std::ranges::rotate(corners, std::ranges::min_element(corners));
            if (counts.erase({corners[0], corners[2], corners[1]}) == 0)
                ++counts[corners];
        }
    Mesh skin;
    std::map<Double3, std::uint32_t> numbers;
    for (const auto& [corners, count] : counts) {
        CHECK(count == 1);
        Triangle& triangle = skin.triangles.emplace_back();
        for (int i = 0; i < 3; ++i) {
            const auto [entry, is_new] = numbers.emplace(corners[i], std::uint32_t(numbers.size()));
            if (is_new)
                skin.positions.push_back(corners[i]);
            triangle[i] = entry->second;
        }
    }
    return skin;
}

/// A ball, cut into the cells of some random points.
Volume shattered_ball(const Affine& to_world) {
    std::mt19937 random(7);
    std::vector<glm::dvec3> seeds(14);
    for (glm::dvec3& seed : seeds)
        seed = glm::dvec3(random() % 2400, random() % 2400, random() % 2400) / 100.0 + 8.0;
    return tabulate<std::int16_t>({{40, 40, 40}, to_world}, [&](const glm::dvec3& p) {
        const auto nearest = std::ranges::min_element(
            seeds, {}, [&](const glm::dvec3& seed) { return square_length(seed - p); });
        return glm::length(p - 19.5) < 18 ? 3 * (nearest - seeds.begin()) - 10 : 0;
    });
}

} // namespace

TEST_CASE("Labels in any arrangement each give a closed manifold, and leave no gap") {
    const unsigned count = GENERATE(2, 3, 5, 9);
    const FinishOptions finishing =
        GENERATE(FinishOptions{}, FinishOptions{.smooth = 5, .simplify = 0.5});
    std::mt19937 random(count);
    const Volume volume = tabulate<std::uint8_t>({{11, 10, 9}, Affine::from_spacing({1, -2, 1.5})},
                                                 [&](auto) { return random() % count; });
    const LabelMeshes meshes = all_labels(volume, finishing);
    REQUIRE(meshes.parts.size() == count - 1);
    double total = 0;
    Mesh all;
    for (const LabelMesh& part : meshes.parts) {
        all = joined(std::move(all), part.mesh);
        CHECK(defect(part.mesh, true) == "");
        CHECK(measure(part.mesh).volume > 0);
        total += measure(part.mesh).volume;
    }
    const Measurements skin = measure(outer_skin(meshes));
    CHECK(skin.closed);
    CHECK(skin.volume == Approx(total));
    CHECK(check_mesh(all).self_intersections == 0);
}

TEST_CASE("Samples that touch only along an edge or at a corner stay apart") {
    const glm::ivec3 other =
        GENERATE(glm::ivec3(1, 1, 0), glm::ivec3(0, 1, 1), glm::ivec3(1, 1, 1));
    const Volume volume = tabulate<std::uint8_t>(
        {{2, 2, 2}}, [&](const glm::ivec3& p) { return p == glm::ivec3(0) || p == other; });
    CHECK(measure(all_labels(volume).parts.at(0).mesh).components == 2);
}

TEST_CASE("Parts share their walls and keep their volumes, however they are finished") {
    const Affine to_world = Affine::from_spacing({0.5, 0.7, 2}, {1e4, 0, -50});
    const Volume volume = shattered_ball(to_world);
    const FinishOptions finishing =
        GENERATE(FinishOptions{}, FinishOptions{.smooth = 10}, FinishOptions{.simplify = 0.1},
                 FinishOptions{.smooth = 40, .simplify = 0.1});
    const LabelMeshes meshes = all_labels(volume, finishing);
    CHECK_FALSE(meshes.stopped_short);
    const std::vector<Label> counted = labels(volume);
    for (const LabelMesh& part : meshes.parts) {
        const auto samples = std::ranges::find(counted, part.label, &Label::value)->sample_count;
        CHECK(defect(part.mesh, true) == "");
        CHECK(measure(part.mesh).volume ==
              Approx(double(samples) * to_world.determinant()).epsilon(0.01));
        CHECK_FALSE(part.neighbours.empty());
    }
    // A wall that two parts did not share would be a part of this.
    const Measurements skin = measure(outer_skin(meshes));
    CHECK(skin.closed);
    CHECK(skin.components == 1);
    CHECK(skin.genus == 0);
    const double blocky_area = measure(outer_skin(all_labels(volume))).area;
    CHECK(skin.area < (finishing.smooth > 0 ? 0.85 : 1.001) * blocky_area);
}

TEST_CASE("Finishing leaves no wall through another, even among ragged labels") {
    const Volume ball = shattered_ball({});
    std::mt19937 random(3);
    const Volume ragged = tabulate<std::int16_t>({{14, 14, 14}}, [&](const glm::ivec3& p) {
        return ball.value(
            {2 * p.x + 6 + int(random() % 3), 2 * p.y + 6, 2 * p.z + 6 + int(random() % 3)});
    });
    const LabelMeshes meshes =
        all_labels(ragged, GENERATE(FinishOptions{}, FinishOptions{.smooth = 10},
                                    FinishOptions{.smooth = 10, .simplify = 0.25},
                                    FinishOptions{.smooth = 10, .tolerance = 0.3}));
    Mesh all;
    for (const LabelMesh& part : meshes.parts)
        all = joined(std::move(all), part.mesh);
    CHECK(check_mesh(all).is_sound());
    all.positions[0] = {7.1, 7.2, 7.3};
    CHECK(check_mesh(all).self_intersections > 0);
}

TEST_CASE("Dropping shells takes each label by itself, and leaves a cavity that another lines") {
    // A block of 1 with a core of 2, an empty cavity, and a speck of 2; and a speck of 1 outside.
    const Volume volume = tabulate<std::uint8_t>({{20, 9, 9}}, [](const glm::ivec3& p) {
        const auto within = [&](int x, int reach) {
            return glm::all(
                glm::lessThanEqual(glm::abs(p - glm::ivec3(x, 4, 4)), glm::ivec3(reach)));
        };
        if (within(3, 1) || within(12, 0))
            return 2;
        return within(8, 1) || (p.x > 15 && !within(18, 0)) ? 0 : 1;
    });
    const auto volumes = [&](const FinishOptions& finishing) {
        const LabelMeshes meshes = all_labels(volume, finishing);
        return std::array{std::lround(measure(meshes.parts[0].mesh).volume),
                          std::lround(measure(meshes.parts[1].mesh).volume)};
    };
    constexpr long block = 16L * 9 * 9;
    CHECK(volumes({}) == std::array{block - 27 - 27 - 1 + 1, 28L});
    CHECK(volumes({.fill_cavities = true}) == std::array{block - 27 - 1 + 1, 28L});
    CHECK(volumes({.largest = true}) == std::array{block - 27, 27L});
    CHECK(volumes({.min_size = 2}) == std::array{block - 27 - 27, 27L});
}

TEST_CASE("Labels that are not asked for are background, and absent ones are empty") {
    const Volume volume =
        tabulate<float>({{4, 2, 2}}, [](auto p) { return p.x == 3 ? NAN : float(p.x); });
    const LabelMeshes meshes = mesh_labels(source_of(volume), {7, 0, 2, 2});
    REQUIRE(meshes.parts.size() == 3);
    CHECK(measure(meshes.parts[0].mesh).bounds == Bounds{{-0.5, -0.5, -0.5}, {0.5, 1.5, 1.5}});
    CHECK(measure(meshes.parts[1].mesh).volume == Approx(4));
    CHECK(meshes.parts[1].neighbours.empty());
    CHECK(meshes.parts[2].mesh.positions.empty());
}

} // namespace isomarch::test
