#include "engine/extract/gpu_tiles.hpp"
#include "engine/geometry/measure/running_measure.hpp"
#include "engine/jobs/compare.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/gpu.hpp"
#include "tests/support/volumes.hpp"

#include <isomarch/cpu.hpp>
#include <isomarch/extract_in_tiles.hpp>
#include <isomarch/surface.hpp>

#include <algorithm>
#include <cmath>

namespace isomarch::test {
namespace {

constexpr Affine mirrored_and_sheared{{{{-0.7, 0.1, 0, 1e6}, {0, 1.3, 0.2, -5}, {0, 0, 2.1, 3}}}};
constexpr std::uint64_t tiny_limit = 100'000;

struct Pieces {
    Mesh mesh;
    int count = 0;

    PieceSink sink() {
        return [this](const Mesh& piece) {
            std::ranges::copy(piece.positions, std::back_inserter(mesh.positions));
            std::ranges::copy(piece.normals, std::back_inserter(mesh.normals));
            std::ranges::copy(piece.triangles, std::back_inserter(mesh.triangles));
            ++count;
        };
    }

    void check_make(const Mesh& whole) const {
        CHECK(count > 1);
        CHECK(mesh.positions.size() == whole.positions.size());
        CHECK(jobs::compare_triangles(mesh, whole).same());
    }
};

Mesh in_one_piece(const Field& field, const ExtractOptions& options) {
    Surface surface(gpu());
    surface.extract(field, options);
    return surface.read();
}

/// Waves with ties, NaN and infinities.
template <typename T>
Volume awkward(const Int3& size) {
    const Volume smooth = waves(size);
    return tabulate<T>({size, mirrored_and_sheared}, [&](glm::ivec3 p) {
        const int hash = (p.x * 7 + p.y * 131 + p.z * 1009) % 211;
        if (std::is_floating_point_v<T> && hash < 2)
            return hash == 0 ? std::nan("") : HUGE_VAL;
        return std::round(20 * smooth.value({p.x, p.y, p.z}));
    });
}

} // namespace

TEST_CASE("Tiles give the mesh of one piece by every method, whichever limit binds") {
    const Method method = GENERATE(from_range(all_methods));
    const bool cap = GENERATE(false, true);
    CAPTURE(name(method), cap);
    const Volume volume = awkward<float>({37, 21, 35});
    const ExtractOptions options{.level = 3, .cap = cap};
    const Mesh whole = in_one_piece(Field(gpu(), volume), options);
    const auto check_tiles = [&](const gpu::Limits& limits, std::uint64_t memory) {
        const LoweredLimits lowered(limits);
        Pieces pieces;
        extract_in_tiles(gpu(), source_of(volume), options, pieces.sink(), {memory, method});
        pieces.check_make(whole);
    };
    check_tiles({}, tiny_limit);
    check_tiles({.texture_edge = 17}, TileOptions{}.memory_limit);
    check_tiles({.storage_block_bytes = 100'000}, TileOptions{}.memory_limit);
}

TEST_CASE("Tiles of any sample type, side and region give the mesh of one piece on both devices") {
    constexpr Int3 size{40, 36, 34};
    const ExtractOptions options =
        GENERATE(ExtractOptions{.level = -2.5, .inside = Side::below, .cap = true},
                 ExtractOptions{.cap = true, .region = Region{{1, 0, 3}, {39, 35, 20}}});
    for (const Volume& volume : {awkward<std::int8_t>(size), awkward<double>(size)}) {
        Pieces on_gpu;
        extract_in_tiles(gpu(), source_of(volume), options, on_gpu.sink(), {tiny_limit});
        on_gpu.check_make(in_one_piece(Field(gpu(), volume), options));
        Pieces on_cpu;
        extract_in_tiles_on_cpu(source_of(volume), options, on_cpu.sink(), {tiny_limit});
        on_cpu.check_make(extract_on_cpu(volume, options));
    }
}

TEST_CASE("Tiles keep vertices exact along a grid too long for floats, even one sample thick") {
    const Volume volume = tabulate({{40'000, 2, 1}}, [](glm::ivec3 p) { return p.x % 97 + p.y; });
    const ExtractOptions options{.level = 50, .cap = true};
    Pieces pieces;
    extract_in_tiles_on_cpu(source_of(volume), options, pieces.sink());
    pieces.check_make(extract_on_cpu(volume, options));
}

TEST_CASE("A shader sampled tile by tile gives the samples and the mesh of one piece") {
    const FieldShader shader(gpu(),
                             "float map(vec3 p) { return dot(sin(4. * p), cos(4. * p.yzx)); }");
    const Grid grid = Grid::dividing({{-3.1, 0.3, 7}, {2.9, 0.9, 7.7}}, 270);
    const ExtractOptions options{.level = 0.1, .cap = true};
    const Mesh whole = in_one_piece(Field(gpu(), shader, grid), options);
    const Volume samples = source_of(shader, grid).read({{}, grid.size});
    CHECK(jobs::compare_triangles(in_one_piece(Field(gpu(), samples), options), whole).same());

    const LoweredLimits lowered({.texture_edge = 24});
    Pieces pieces;
    extract_in_tiles(gpu(), shader, grid, options, pieces.sink());
    pieces.check_make(whole);
}

TEST_CASE("Tiles are read within the memory limit, and shrink when an allocation fails") {
    const Volume volume = ball(100, 40);
    std::uint64_t largest_read = 0;
    std::uint64_t available = ~std::uint64_t{0};
    const VolumeSource source{volume.info(), [&](const Region& box) {
                                  const Volume samples = volume.crop(box);
                                  if (samples.bytes().size() > available)
                                      throw std::bad_alloc();
                                  largest_read =
                                      std::max<std::uint64_t>(largest_read, samples.bytes().size());
                                  return samples;
                              }};
    Pieces pieces;
    SECTION("a stated limit") {
        extract_in_tiles_on_cpu(source, {}, pieces.sink(), {1 << 20});
        CHECK(largest_read <= 1 << 19);
    }
    SECTION("a failure") {
        available = 300'000;
        extract_in_tiles_on_cpu(source, {}, pieces.sink());
    }
    pieces.check_make(extract_on_cpu(volume));
}

TEST_CASE("Tiles all load as many samples, so that a mesher can keep its memory") {
    const Volume volume = ball(101, 40);
    std::vector<Int3> sizes;
    const VolumeSource source{volume.info(), [&](const Region& box) {
                                  sizes.push_back(box.size);
                                  return volume.crop(box);
                              }};
    Pieces pieces;
    extract_in_tiles_on_cpu(source, {}, pieces.sink(), {1 << 20});
    REQUIRE(sizes.size() > 4);
    CHECK(std::ranges::count(sizes, sizes.front()) == std::ssize(sizes));
    pieces.check_make(extract_on_cpu(volume));
}

TEST_CASE("Tiling reports its progress, can be cancelled, and passes on other failures") {
    const VolumeSource source = source_of(ball(70, 30));
    Pieces pieces;
    std::vector<double> fractions;
    double last_allowed = 1;
    const TileOptions tiling{.memory_limit = tiny_limit,
                             .progress = [&](std::string_view, double fraction) {
                                 fractions.push_back(fraction);
                                 return fraction <= last_allowed;
                             }};
    extract_in_tiles_on_cpu(source, {.level = -100}, pieces.sink(), tiling);
    CHECK(pieces.count == 0);
    CHECK(std::ranges::is_sorted(fractions));
    CHECK(fractions.back() == 1);

    last_allowed = 0.5;
    check_error([&] { extract_in_tiles_on_cpu(source, {}, pieces.sink(), tiling); },
                ErrorCode::cancelled, "meshing");
    const PieceSink refusing = [](const Mesh&) { throw Error(ErrorCode::too_large, "no room"); };
    check_error([&] { extract_in_tiles_on_cpu(source, {}, refusing); }, ErrorCode::too_large,
                "no room");
    const VolumeSource wrong{source.info, [](const Region&) { return ball(5, 1); }};
    check_error([&] { extract_in_tiles_on_cpu(wrong, {}, pieces.sink()); },
                ErrorCode::invalid_argument, "another size");
}

TEST_CASE("A mesh that passes by in tiles measures as it would whole, and a gap is noticed") {
    const Volume volume = ball(50, 20);
    RunningMeasure all;
    RunningMeasure with_gap;
    mesh_tiles(*gpu_tile_mesher(gpu(), source_of(volume), Method::scan), {}, {tiny_limit},
               [&](TileMesh tile) {
                   all.add(tile);
                   if (tile.first_new == 0)
                       tile.mesh.triangles.pop_back();
                   with_gap.add(tile);
               });
    const Measurements expected = measure(in_one_piece(Field(gpu(), volume), {}));
    CHECK(all.result().closed);
    CHECK(all.result().area == Approx(expected.area).epsilon(1e-12));
    CHECK(all.result().volume == Approx(expected.volume).epsilon(1e-12));
    CHECK(all.result().bounds == expected.bounds);
    CHECK_FALSE(with_gap.result().closed);
}

} // namespace isomarch::test
