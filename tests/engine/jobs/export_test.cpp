#include "engine/core/units.hpp"
#include "engine/jobs/export/export_job.hpp"
#include "tests/engine/jobs/inputs.hpp"
#include "tests/support/gpu.hpp"
#include "tests/support/volumes.hpp"

#include <future>
#include <set>

namespace isomarch::test {
namespace {

jobs::ExportJob ball_job(const Folder& folder) {
    return {.input = save_raw(folder, ball(64, 28)),
            .level = 0,
            .inside = Side::below,
            .output = folder.write("ball.stl", "earlier"),
            .device = jobs::Device::cpu};
}

} // namespace

TEST_CASE("Cancelling an export at any point leaves the earlier output and nothing else") {
    const Folder folder;
    jobs::ExportJob job = ball_job(folder);
    std::set<std::string> expected{"reading", "meshing", "writing"};
    SECTION("streamed") {
        job.memory_limit = 2 << 20;
    }
    SECTION("finished") {
        job.input_options.blur = 0.5;
        job.finish.largest = true;
        expected.insert({"blurring", "sorting parts"});
    }
    std::set<std::string> stages;
    for (int allowed = 0; read_file(job.output) == "earlier"; ++allowed) {
        int calls = 0;
        try {
            jobs::run_export(job, [&](std::string_view stage, double) {
                stages.emplace(stage);
                return calls++ < allowed;
            });
            REQUIRE(calls == allowed);
        } catch (const Error& error) {
            REQUIRE(error.code() == ErrorCode::cancelled);
            REQUIRE(read_file(job.output) == "earlier");
        }
        REQUIRE(folder.file_count() == 2);
    }
    CHECK(stages == expected);
}

TEST_CASE("An export runs on a worker thread with its own context, or in the one it is given") {
    const Folder folder;
    const jobs::ExportJob job{.input = "built-in",
                              .glsl = "float map(vec3 p) { return length(p) - 0.75; }",
                              .input_options = {.resolution = 32},
                              .output = folder / "ball.ply"};
    const jobs::ExportReport here = jobs::run_export(job, gpu());
    CHECK(here.device == gpu().renderer());
    CHECK(here.measurements.volume == Approx(1.767).epsilon(0.01));
    const std::string bytes = read_file(job.output);

    std::filesystem::remove(job.output);
    std::async(std::launch::async, [&] { return jobs::run_export(job); }).get();
    CHECK(read_file(job.output) == bytes);
}

TEST_CASE("An export that outgrows the device is tiled, and still knows its topology") {
    const Folder folder;
    jobs::ExportJob job = ball_job(folder);
    job.device = jobs::Device::gpu;
    const LoweredLimits lowered({.storage_block_bytes = 50'000, .texture_edge = 40});
    const jobs::ExportReport report = jobs::run_export(job, gpu());
    CHECK_FALSE(report.streamed);
    CHECK(report.measurements.closed);
    CHECK(report.measurements.components == 1);
    CHECK(report.triangles == 2 * report.vertices - 4);
}

TEST_CASE("A scale turns a unit into another, or into none") {
    CHECK(scaled_units("mm", 0.001) == "m");
    CHECK(scaled_units("angstrom", 0.1) == "nm");
    CHECK(scaled_units("furlong", 1) == "furlong");
    CHECK(scaled_units("mm", 2).empty());
    CHECK(scaled_units("", 1000).empty());
}

} // namespace isomarch::test
