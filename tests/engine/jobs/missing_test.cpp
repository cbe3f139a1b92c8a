#include "engine/jobs/export/export_job.hpp"
#include "engine/options/advice.hpp"
#include "tests/engine/jobs/inputs.hpp"
#include "tests/support/gpu.hpp"
#include "tests/support/mesh_checks.hpp"
#include "tests/support/reference_mesher.hpp"
#include "tests/support/volumes.hpp"

#include <isomarch/cpu.hpp>
#include <isomarch/extract_in_tiles.hpp>
#include <isomarch/mesh_file.hpp>
#include <isomarch/surface.hpp>

#include <random>

namespace isomarch::test {
namespace {

/// Noise across the borders of words and bricks, with one sample in twelve missing.
template <typename T>
Volume patchy_noise() {
    std::mt19937 random(3);
    return tabulate<T>({{66, 35, 10}}, [&](glm::ivec3) {
        const double value = double(random() % 2000) / 1000 - 1;
        return random() % 12 == 0 ? std::copysign(std::nan(""), value) : value;
    });
}

template <typename Extract>
Mesh from_pieces(const Extract& extract) {
    Mesh whole;
    extract([&](const Mesh& piece) {
        std::ranges::copy(piece.positions, std::back_inserter(whole.positions));
        std::ranges::copy(piece.normals, std::back_inserter(whole.normals));
        std::ranges::copy(piece.triangles, std::back_inserter(whole.triangles));
    });
    return whole;
}

} // namespace

TEST_CASE("Cells with a missing corner are left out by every method, on the CPU and in tiles") {
    const bool cap = GENERATE(false, true);
    const Volume volume = cap ? patchy_noise<float>() : patchy_noise<double>();
    const Side inside = cap ? Side::above : Side::below;
    const ExtractOptions options{.inside = inside, .cap = cap, .missing = Missing::skip};
    const Mesh expected = reference_mesh_with_gaps(volume, 0, inside, cap);
    REQUIRE(expected.triangles.size() > 10'000);
    REQUIRE(expected.triangles.size() <
            reference_mesh(volume, 0, inside, cap).triangles.size() * 2 / 3);

    const Field field(gpu(), volume);
    for (const Method method : all_methods) {
        CAPTURE(name(method));
        Surface surface(gpu(), {.method = method});
        surface.extract(field);
        for (int again = 0; again < 2; ++again) {
            surface.extract(field, options);
            CHECK(difference(surface.read(), expected) == "");
        }
    }
    CHECK(difference(extract_on_cpu(volume, options), expected) == "");

    const TileOptions small{.memory_limit = 200'000};
    CHECK(difference(from_pieces([&](const PieceSink& sink) {
                         extract_in_tiles(gpu(), source_of(volume), options, sink, small);
                     }),
                     expected) == "");
    CHECK(difference(from_pieces([&](const PieceSink& sink) {
                         extract_in_tiles_on_cpu(source_of(volume), options, sink, small);
                     }),
                     expected) == "");
}

TEST_CASE("Finishing a mesh with gaps keeps its borders and all its vertices in use") {
    const Mesh mesh = extract_on_cpu(patchy_noise<float>(), {.missing = Missing::skip});
    const Mesh finished = finish(mesh, {.smooth = 3, .simplify = 0.5}).mesh;
    CHECK(finished.triangles.size() < mesh.triangles.size());
    CHECK(measure(finished).components == measure(mesh).components);
    CHECK(measure(finished).genus == measure(mesh).genus);
    CHECK(measure(mesh).genus < mesh.triangles.size());
}

TEST_CASE("A mask leaves out the cells that touch its zeros, also of whole numbers and in a crop") {
    const Folder folder;
    const Folder other;
    const Grid grid{{12, 9, 8}};
    jobs::ExportJob job{
        .input = save_raw(folder, tabulate<std::int16_t>(grid, [](glm::ivec3 p) { return p.z; })),
        .input_options = {.crop = Region{{2, 0, 0}, {10, 9, 8}}},
        .level = 3.25,
        .output = folder / "plane.obj",
        .device = GENERATE(jobs::Device::cpu, jobs::Device::gpu)};
    job.input_options.mask =
        save_raw(other, tabulate<std::uint8_t>(grid, [](glm::ivec3 p) { return p.x < 7 ? 5 : 0; }));
    const jobs::ExportReport report = jobs::run_export(job, gpu());
    CHECK(report.measurements.bounds.lower == Double3{2, 0, 3.25});
    CHECK(report.measurements.bounds.upper == Double3{6, 8, 3.25});
    CHECK(report.vertices == 45);
    CHECK(flags::advice_on_export(job, report).empty());

    job.input_options.mask = save_raw(other, ball(5, 1));
    check_error([&] { jobs::run_export(job, gpu()); }, ErrorCode::invalid_argument, "12 x 9 x 8");
}

TEST_CASE("A level beyond the values is named as the cause of a mesh that is all walls") {
    const Folder folder;
    const jobs::ExportJob job{.input = save_raw(folder, patchy_noise<float>()),
                              .level = -50,
                              .output = folder / "walls.obj",
                              .device = jobs::Device::cpu};
    const auto advice = flags::advice_on_export(job, jobs::run_export(job));
    REQUIRE(advice.size() == 1);
    CHECK(advice[0].find("the values run from -1 to") != std::string::npos);
    CHECK(advice[0].find("--cap") == std::string::npos);
}

} // namespace isomarch::test
