#include "tests/engine/bindings/c/calls.hpp"

#include <fstream>
#include <sstream>

namespace isomarch::test {
namespace {

using OwnedResult = Owned<isomarch_job_result, isomarch_job_result_destroy>;

std::string text_in(const std::string& path) {
    return (std::ostringstream() << std::ifstream(path_from_utf8(path)).rdbuf()).str();
}

isomarch_status run(std::vector<const char*> words, const isomarch_stand_in& input,
                    OwnedResult& result) {
    return isomarch_job_run(given(isomarch_job{.arguments = words.data(),
                                               .stand_ins = &input,
                                               .argument_count = std::uint32_t(words.size()),
                                               .stand_in_count = 1}),
                            result.place());
}

} // namespace

TEST_CASE("a volume is read, meshed, finished, saved and read back") {
    const Ball ball;
    const Folder folder;
    std::ofstream(path_from_utf8(folder / "ball.bin"), std::ios::binary)
        .put('#')
        .write(reinterpret_cast<const char*>(ball.samples.data()), 4 * std::ssize(ball.samples));
    OwnedVolume volume;
    OK(isomarch_volume_load((folder / "ball.bin").c_str(),
                            given(isomarch_read_options{.spacing = {2, 2, 2},
                                                        .axes = ISOMARCH_AXES_XYZ,
                                                        .raw_size = {17, 19, 21},
                                                        .raw_type = ISOMARCH_SAMPLE_FLOAT32,
                                                        .raw_offset = 1}),
                            volume.place()));
    auto info = sized<isomarch_volume_info>();
    OK(isomarch_volume_get_info(volume, &info));
    CHECK(info.type == ISOMARCH_SAMPLE_FLOAT32);

    OwnedMesh mesh;
    OK(isomarch_extract_on_cpu(volume, nullptr, mesh.place()));
    CHECK(is_about_a_ball(mesh, 12));
    CHECK(std::abs(measured(mesh).bounds.upper[0] - 2 * (10 + 6)) < 0.01);

    OwnedMesh finished;
    auto report = sized<isomarch_finish_report>();
    OK(isomarch_mesh_finish(mesh, given(isomarch_finish_options{.smooth = 2, .tolerance = 0.1}),
                            finished.place(), &report));
    CHECK(arrays_of(finished).triangle_count < arrays_of(mesh).triangle_count);
    CHECK((report.deviation > 0 && report.deviation <= 0.1));
    auto check = sized<isomarch_check_report>();
    OK(isomarch_mesh_check(finished, &check));
    CHECK(check.is_sound == 1);

    auto written = sized<isomarch_write_report>();
    OK(isomarch_mesh_save(finished, (folder / "far.stl").c_str(),
                          given(isomarch_write_options{.center = {1e12, 1e12, 1e12}}), &written));
    CHECK(written.merged_vertices > 0);
    OK(isomarch_mesh_save(finished, (folder / "a.ply").c_str(),
                          given(isomarch_write_options{.scale = 0.25}), nullptr));
    OK(isomarch_mesh_load((folder / "a.ply").c_str(), mesh.place()));
    CHECK(is_about_a_ball(mesh, 3));
    check_refusal(isomarch_mesh_load((folder / "none.ply").c_str(), mesh.place()),
                  ISOMARCH_ERROR_FILE_ACCESS, "none.ply");
}

TEST_CASE("bare samples have the byte order of their file's name, unless another is given") {
    const Folder folder;
    const std::string path = folder / "a_1x1x1_uint16be.raw";
    std::ofstream(path_from_utf8(path), std::ios::binary).put(1).put(2);
    const auto sample = [&](isomarch_byte_order order) {
        OwnedVolume volume;
        OK(isomarch_volume_load(path.c_str(), given(isomarch_read_options{.raw_endian = order}),
                                volume.place()));
        const void* samples = nullptr;
        OK(isomarch_volume_get_samples(volume, &samples));
        return *static_cast<const std::uint16_t*>(samples);
    };
    CHECK(sample(ISOMARCH_ENDIAN_AUTO) == 0x0102);
    CHECK(sample(ISOMARCH_ENDIAN_BIG) == 0x0102);
    CHECK(sample(ISOMARCH_ENDIAN_LITTLE) == 0x0201);
}

TEST_CASE("a volume's description is applied, and only a view shares the samples") {
    Ball ball;
    ball.info.slope = -2;
    ball.info.intercept = 100;
    ball.info.inside = ISOMARCH_SIDE_BELOW;
    ball.info.units = "mm";
    std::ranges::copy(std::array<double, 12>{0, 1, 0, 50, 1, 0, 0, 0, 0, 0, 1, 0},
                      ball.info.to_world);
    OwnedVolume volume;
    const void* samples = nullptr;
    OK(isomarch_volume_view(&ball.info, ball.samples.data(), volume.place()));
    OK(isomarch_volume_get_samples(volume, &samples));
    CHECK(samples == ball.samples.data());
    OK(isomarch_volume_create(&ball.info, ball.samples.data(), volume.place()));
    ball.samples = {};

    OwnedMesh mesh;
    OK(isomarch_extract_on_cpu(volume, given(isomarch_extract_options{.level = 98}), mesh.place()));
    CHECK(is_about_a_ball(mesh, 5));
    CHECK(std::abs(measured(mesh).bounds.lower[0] - 54) < 0.01);
    OK(isomarch_extract_on_cpu(
        volume, given(isomarch_extract_options{.level = 98, .region = {{0, 0, 0}, {9, 19, 21}}}),
        mesh.place()));
    CHECK(measured(mesh).closed == 0);
}

TEST_CASE("a host's arrays make a mesh, which is written as named parts") {
    const std::array<double, 12> corners{0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1};
    std::array<std::uint32_t, 12> faces{0, 2, 1, 0, 1, 3, 0, 3, 2, 1, 2, 3};
    const std::array<float, 4> values{5, 6, 7, 8};
    const auto arrays = sized<isomarch_mesh_arrays>({.vertex_count = 4,
                                                     .triangle_count = 4,
                                                     .positions = corners.data(),
                                                     .triangles = faces.data(),
                                                     .values = values.data()});
    OwnedMesh mesh;
    OK(isomarch_mesh_create(&arrays, mesh.place()));
    CHECK(arrays_of(mesh).values[3] == 8);
    CHECK(arrays_of(mesh).colors == nullptr);

    const Folder folder;
    const std::array<std::uint8_t, 3> red{255, 0, 0};
    const std::array parts{sized<isomarch_part>({.name = "first"}),
                           sized<isomarch_part>({.name = "second", .color = red.data()})};
    Owned<isomarch_writer, isomarch_writer_destroy> writer;
    OK(isomarch_writer_create((folder / "a.obj").c_str(),
                              given(isomarch_write_options{.part_count = 2, .parts = parts.data()}),
                              writer.place()));
    for (const std::uint32_t part : {0, 1}) {
        OK(isomarch_writer_begin_part(writer, part));
        OK(isomarch_writer_add(writer, mesh));
    }
    CHECK(!std::filesystem::exists(path_from_utf8(folder / "a.obj")));
    OK(isomarch_writer_finish(writer, nullptr));
    CHECK(text_in(folder / "a.obj").find("second") != std::string::npos);
    CHECK_THAT(text_in(folder / "a.mtl"), Catch::Matchers::Matches(R"([^]*Kd 0\.78[^]*Kd 1[^]*)"));
    CHECK(isomarch_writer_add(writer, mesh) == ISOMARCH_ERROR_INVALID_ARGUMENT);

    faces[5] = 4;
    check_refusal(isomarch_mesh_create(&arrays, mesh.place()), ISOMARCH_ERROR_INVALID_ARGUMENT,
                  "vertex 4");
}

TEST_CASE("a job meshes samples in memory into parts, or into a file") {
    const Ball ball;
    auto input = sized<isomarch_stand_in>(
        {.name = "ball", .info = &ball.info, .samples = ball.samples.data()});
    OwnedResult result;
    OK(run({"ball", "--levels", "0,1", "--scale", "2"}, input, result));
    std::uint32_t count = 0;
    OK(isomarch_job_result_count_meshes(result, &count));
    CHECK(count == 2);
    OwnedMesh mesh;
    auto part = sized<isomarch_part>();
    CHECK(isomarch_job_result_get_mesh(result, 2, mesh.place(), &part) != ISOMARCH_OK);
    OK(isomarch_job_result_get_mesh(result, 1, mesh.place(), &part));
    CHECK(std::string(part.name) == "level 1");

    const Folder folder;
    OK(run({"ball", "--level=0", "-o", (folder / "a.stl").c_str()}, input, result));
    CHECK(is_about_a_ball(mesh, 10)); // It outlives its result.
    const char* json = nullptr;
    OK(isomarch_job_result_get_report(result, &json));
    CHECK(std::string(json).find("\"closed\": true") != std::string::npos);
    CHECK(std::filesystem::exists(path_from_utf8(folder / "a.stl")));

    constexpr isomarch_status invalid = ISOMARCH_ERROR_INVALID_ARGUMENT;
    check_refusal(run({"ball", "--help"}, input, result), invalid, "--help");
    check_refusal(run({"ball", "--sharp"}, input, result), invalid, "--sharp");
    check_refusal(run({"ball", "--flip=x"}, input, result), invalid, "no file");
    input.read = [](void*, const isomarch_region*, void*) { return invalid; };
    check_refusal(run({"ball"}, input, result), ISOMARCH_ERROR_FILE_ACCESS, "ball");
}

} // namespace isomarch::test
