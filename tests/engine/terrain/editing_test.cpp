#include "tests/engine/terrain/worlds.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/gpu.hpp"
#include "tests/support/mesh_checks.hpp"
#include "tests/support/volumes.hpp"

#include <isomarch/measure.hpp>

#include <cmath>
#include <numbers>
#include <random>

namespace isomarch::test {
namespace {

constexpr double pi = std::numbers::pi;
constexpr const char* octahedron = R"(
    uniform float size = 0.5;
    float map(vec3 p) { return (abs(p.x) + abs(p.y) + abs(p.z) - size) * 0.57735; })";

/// Edits of every kind within 28 steps of a point.
class RandomEdits {
public:
    explicit RandomEdits(const Double3& center = {}) : centre_(center) {}

    void apply(Terrain& terrain) {
        const Brush brush = next_brush();
        terrain.edit(brush, {EditMode(random_() % 3), random_() % 4 == 0 ? 0.5 : 1});
    }

private:
    /// In 64ths, which a double holds exactly wherever the centre is.
    double number(int least, int most) {
        return least + double(random_() % (64UL * (most - least))) / 64;
    }
    Double3 point() {
        return {centre_[0] + number(-16, 16), centre_[1] + number(-16, 16),
                centre_[2] + number(-16, 16)};
    }
    Quaternion rotation() { return {number(-1, 1), number(-1, 1), number(-1, 1), 1}; }

    Brush next_brush() {
        switch (random_() % 4) {
        case 0: return SphereBrush{point(), number(1, 9)};
        case 1: return BoxBrush{point(), {number(1, 6), number(1, 6), number(1, 6)}, rotation()};
        case 2: return CapsuleBrush{point(), point(), number(1, 4)};
        default: return ShaderBrush{&shape_, point(), number(4, 8), rotation()};
        }
    }

    Double3 centre_;
    std::mt19937 random_{7};
    FieldShader shape_{gpu(), octahedron};
};

} // namespace

TEST_CASE("a thousand random edits across chunk corners leave one sound mesh") {
    Terrain terrain = eight_chunks({.fill = planet});
    RandomEdits edits;
    TerrainStatus early;
    for (int edit = 1; edit <= 1000; ++edit) {
        edits.apply(terrain);
        if (edit % 10 == 0) {
            terrain.update();
            device().finish(); // So that rooms are chosen alike on every device.
        }
        // Whichever updates have committed by now, no crack shows.
        if (edit % 100 == 10)
            REQUIRE(defect(whole_mesh(terrain), true) == "");
        if (edit == 200)
            early = terrain.finish();
    }
    const TerrainStatus status = terrain.finish();
    const Mesh mesh = whole_mesh(terrain);
    CHECK(mesh.triangles.size() > 10'000);
    CHECK(status.triangles == mesh.triangles.size());
    CHECK(defect(mesh, true) == "");
    CHECK(difference_from_fresh(terrain) == "");

    // Only the meshes have grown, and their memory in step with them.
    CHECK(status.sample_bytes == early.sample_bytes);
    CHECK(status.working_bytes == early.working_bytes);
    CHECK(status.mesh_bytes < 4 * (24 * status.vertices + 12 * status.triangles));
    const Region all{{-32, -32, -32}, {64, 64, 64}};
    const Volume edited = terrain.read_samples(all).get();
    for (int round = 0; round < 3; ++round) {
        for (const TerrainChunk& chunk : terrain.chunks())
            terrain.revert(chunk.index);
        CHECK(terrain.finish().triangles < status.triangles);
        terrain.write_samples(all.origin, edited);
        CHECK(terrain.finish().mesh_bytes == status.mesh_bytes);
    }
}

TEST_CASE("each brush adds its own shape, in world units") {
    FieldShader shape(gpu(), octahedron);
    shape.set("size", 0.9);
    const Quaternion tilt{0.3, 0.1, 0.2, 1};
    const std::vector<std::pair<Brush, double>> volumes{
        {SphereBrush{{0.1, 0.2, 0.3}, 2}, 4 * pi / 3 * 8},
        {BoxBrush{{}, {1, 1.5, 2}, tilt}, 24},
        {CapsuleBrush{{-1, 0, -1}, {1, 1, 1}, 1}, 3 * pi + 4 * pi / 3},
        {CapsuleBrush{{}, {}, 1.5}, 4.5 * pi},
        {ShaderBrush{&shape, {}, 3, tilt}, 4.0 / 3 * 2.7 * 2.7 * 2.7}};
    for (const auto& [brush, volume] : volumes) {
        CAPTURE(brush.index());
        Terrain terrain = eight_chunks({.spacing = 0.1F});
        terrain.edit(brush, {EditMode::add});
        terrain.finish();
        const Mesh mesh = whole_mesh(terrain);
        CHECK(defect(mesh, true) == "");
        CHECK(measure(mesh).volume == Approx(volume).epsilon(0.01));
    }
}

TEST_CASE("boxes and shaders turn the way that their quaternion says") {
    const FieldShader everything(gpu(),
                                 "// bounds: 0 -1 -1 10 1 1\nfloat map(vec3 p) { return -9.0; }");
    const Quaternion x_towards_y{0, 0, std::sin(pi / 8), std::cos(pi / 8)};
    for (const Brush& brush : {Brush(BoxBrush{{}, {20, 2, 2}, x_towards_y}),
                               Brush(ShaderBrush{&everything, {}, 2, x_towards_y})}) {
        Terrain terrain = eight_chunks({});
        terrain.edit(brush, {EditMode::add});
        terrain.finish();
        CHECK(height_at(terrain, 8, 0) == Approx(8 + 2 * std::numbers::sqrt2).margin(0.01));
    }
}

TEST_CASE("subtracting digs, strength goes part of the way, and smoothing levels") {
    Terrain terrain = eight_chunks({.fill = plain});
    terrain.edit(SphereBrush{{0, 10.25, 0}, 5});
    terrain.edit(SphereBrush{{20, 10.25, 0}, 2}, {.strength = 0.5});
    terrain.edit(SphereBrush{{-20, 10.25, 0}, 2}, {EditMode::add});
    terrain.finish();
    CHECK(height_at(terrain, 0, 0) == Approx(5.25).margin(0.01));
    CHECK(height_at(terrain, 20, 0) == Approx(9.25).margin(0.01));
    CHECK(height_at(terrain, -20, 0) == Approx(12.25).margin(0.01));

    for (int pass = 0; pass < 10; ++pass)
        terrain.edit(BoxBrush{{-20, 10, 0}, {9, 9, 20}}, {EditMode::smooth});
    terrain.finish();
    CHECK(height_at(terrain, -20, 0) > 10.3);
    CHECK(height_at(terrain, -20, 0) < 11.25);
    CHECK(height_at(terrain, -20, 14) == Approx(10.25).margin(0.1));
}

TEST_CASE("edits give the same meshes and hits far from the origin") {
    constexpr int chunks_away = 30'000'000;
    constexpr double away = double{chunks_away} * Terrain::chunk_size;
    const TerrainOptions options{.fill = R"(float fill(ivec3 origin, vec3 local) {
        vec3 p = vec3(origin & 63) + local;
        return float(origin.y) + local.y + 2.0 * sin(p.x * 0.19635) * sin(p.z * 0.19635); })"};
    Terrain home = eight_chunks(options);
    Terrain abroad = eight_chunks(options, {chunks_away, 0, -chunks_away});
    RandomEdits at_home;
    RandomEdits from_afar({away, 0, -away});
    for (int edit = 0; edit < 24; ++edit) {
        at_home.apply(home);
        from_afar.apply(abroad);
    }
    home.finish();
    abroad.finish();

    Mesh brought_home = whole_mesh(abroad);
    for (Double3& position : brought_home.positions)
        position = {position[0] - away, position[1], position[2] + away};
    CHECK(difference(brought_home, whole_mesh(home)) == "");
    CHECK(height_at(abroad, away + 3.3, 1.7 - away) ==
          Approx(height_at(home, 3.3, 1.7)).margin(1e-3));
    const GridPoint eye = abroad.locate({away + 0.25, -0.25, -away});
    CHECK(eye.sample == Int3{int(away), -1, -int(away)});
    CHECK(eye.fraction == Float3{0.25, 0.75, 0});
}

TEST_CASE("the samples in a brush's reach undo its edit") {
    Terrain terrain = eight_chunks({.fill = planet});
    const Mesh before = whole_mesh(terrain);
    const CapsuleBrush brush{{-3, 19, 0}, {14, 9, 4}, 5};
    const Region reach = terrain.reach(brush);
    const Pending<Volume> saved = terrain.read_samples(reach);
    terrain.edit(brush);
    terrain.finish();
    CHECK(difference(whole_mesh(terrain), before) != "");

    terrain.write_samples(reach.origin, saved.get());
    terrain.finish();
    CHECK(saved.ready());
    CHECK(difference(whole_mesh(terrain), before, {}, to_the_bit) == "");
}

TEST_CASE("only chunks that differ from the fill are edited, and only other meshes are changes") {
    Terrain terrain = eight_chunks({.fill = GENERATE(false, true) ? planet : ""});
    const auto edited_count = [&] {
        return std::ranges::count_if(terrain.chunks(), &TerrainChunk::edited);
    };
    terrain.edit(SphereBrush{{32, 32, 32}, 6});
    CHECK(terrain.finish().changed.empty());
    CHECK(edited_count() == 0);

    const SphereBrush brush{{12, 12, 25}, 4};
    const Region reach{{-20, -20, -20}, {52, 52, 52}};
    const Volume saved = terrain.read_samples(reach).get();
    terrain.edit(brush, {EditMode::add});
    CHECK(terrain.finish().changed == std::vector<Int3>{{0, 0, 0}});
    CHECK(edited_count() == 1);
    terrain.edit(brush, {EditMode::add});
    CHECK(terrain.finish().changed.empty());

    terrain.write_samples(reach.origin, saved);
    std::vector<Int3> changed;
    for (int frame = 0; frame < 4; ++frame, device().finish())
        std::ranges::copy(terrain.update().changed, std::back_inserter(changed));
    CHECK(changed == std::vector<Int3>{{0, 0, 0}});
    CHECK(edited_count() == 0);
}

TEST_CASE("a chunk has the same bytes whether it is meshed alone or in a large batch") {
    Terrain alone(gpu(), {.fill = planet});
    alone.load({});
    alone.finish();
    Terrain among_many(gpu(), {.fill = planet});
    among_many.follow({}, {.radius = 40});
    among_many.finish();
    const Mesh one = alone.read_mesh({}).get();
    const Mesh other = among_many.read_mesh({}).get();
    CHECK(!one.triangles.empty());
    CHECK((one.positions == other.positions && one.normals == other.normals &&
           one.triangles == other.triangles));
}

TEST_CASE("a terrain flattens, and has no materials") {
    Terrain terrain = eight_chunks({.fill = plain, .spacing = 2});
    terrain.edit(SphereBrush{{0, 20, 0}, 20},
                 {.mode = EditMode::flatten, .plane = {{0, 17, 0}, {0, 3, 0}}});
    terrain.finish();
    CHECK(height_at(terrain, 3, 3) == Approx(17).margin(0.01));
    CHECK(height_at(terrain, 23, 3) == Approx(20.5).margin(0.01));
    check_error([&] { terrain.edit(SphereBrush{}, {EditMode::paint}); }, ErrorCode::unsupported,
                "World");
}

TEST_CASE("samples from memory come back to the bit, and brushes cope with any of them") {
    const Volume odd = tabulate({{40, 7, 35}}, [](glm::ivec3 p) {
        return std::array{-1.5, 2.0, infinity, -infinity, std::nan("")}[(p.x + p.y * p.z) % 5];
    });
    const Region region{{-20, -3, -10}, odd.grid().size};
    Terrain terrain = eight_chunks({});
    terrain.write_samples(region.origin, odd);
    CHECK(std::ranges::equal(bytes_in(terrain, region), odd.bytes()));

    terrain.edit(SphereBrush{{-9, 0, 0}, 8}, {EditMode::add});
    terrain.edit(SphereBrush{{9, 0, 0}, 8}, {EditMode::smooth});
    terrain.finish();
    const Volume after = terrain.read_samples(region).get();
    for (int x = 0; x < 5; ++x) {
        CHECK(after.value({9 + x, 3, 10}) < 0);
        CHECK(std::isfinite(after.value({27 + x, 3, 10})));
    }
    CHECK(defect(whole_mesh(terrain), true) == "");
    CHECK(difference_from_fresh(terrain) == "");
}

TEST_CASE("the first edit after a chunk is meshed arrives") {
    Terrain terrain(gpu());
    terrain.load({0, 0, 0});
    terrain.finish();
    terrain.edit(SphereBrush{{16, 16, 16}, 2}, {EditMode::add});
    CHECK(terrain.read_samples({{16, 16, 16}, {1, 1, 1}}).get().value({0, 0, 0}) == Approx(-2));
}

TEST_CASE("wrong edits are refused, and change nothing") {
    Terrain terrain(gpu());
    const auto refused = [&](const Brush& brush, std::string_view words, double strength = 1) {
        check_error([&] { terrain.edit(brush, {.strength = strength}); },
                    ErrorCode::invalid_argument, words);
    };
    refused(SphereBrush{{}, -1}, "radius must be positive");
    refused(SphereBrush{{0, std::nan(""), 0}}, "nan");
    refused(SphereBrush{{3e9, 0, 0}}, "a terrain ends");
    refused(CapsuleBrush{{}, {infinity, 0, 0}}, "the brush");
    refused(BoxBrush{.half_size = {1, 0, 1}}, "half size");
    refused(BoxBrush{.rotation = {}}, "rotation");
    refused(ShaderBrush{}, "needs a shader");
    refused(SphereBrush{}, "strength", 2);
    check_error([&] { terrain.edit(SphereBrush{{}, 1e6}); }, ErrorCode::too_large, "divide it");
    check_error([&] { terrain.read_samples({{}, {4, -1, 4}}); }, ErrorCode::invalid_argument,
                "no samples");
    check_error([&] { terrain.write_samples({}, Volume({{1, 1, 1}}, std::vector<short>{1})); },
                ErrorCode::invalid_argument, "float32");
    CHECK(terrain.chunks().empty());
}

} // namespace isomarch::test
