#include "tests/engine/bindings/c/calls.hpp"

#include <thread>

namespace isomarch::test {

TEST_CASE("nulls and unknown values are refused by name, and leave the result alone") {
    Ball ball;
    OwnedVolume volume;
    const auto create = [&] {
        return isomarch_volume_create(&ball.info, ball.samples.data(), volume.place());
    };
    constexpr isomarch_status invalid = ISOMARCH_ERROR_INVALID_ARGUMENT;
    check_refusal(isomarch_volume_create(nullptr, "", volume.place()), invalid, "`info` is null");
    check_refusal(isomarch_volume_create(&ball.info, nullptr, volume.place()), invalid, "samples");
    check_refusal(isomarch_volume_create(&ball.info, "", nullptr), invalid, "result");
    check_refusal(isomarch_mesh_measure(nullptr, nullptr), invalid, "mesh");
    check_refusal(isomarch_world_update(nullptr, nullptr), invalid, "world");
    ball.info.size[1] = -1;
    check_refusal(create(), invalid, "17 x -1 x 21");
    ball.info.type = 13;
    check_refusal(create(), invalid, "`type` cannot be 13");
    CHECK(volume.handle == nullptr);
}

TEST_CASE("structs of earlier and later versions are understood") {
    const Ball ball;
    OwnedVolume volume;
    OwnedMesh mesh;
    OK(isomarch_volume_view(&ball.info, ball.samples.data(), volume.place()));

    isomarch_extract_options earlier{
        .struct_size = offsetof(isomarch_extract_options, inside), .level = 1, .inside = 77};
    OK(isomarch_extract_on_cpu(volume, &earlier, mesh.place()));
    CHECK(is_about_a_ball(mesh, 5));
    earlier.struct_size = 0;
    check_refusal(isomarch_extract_on_cpu(volume, &earlier, mesh.place()),
                  ISOMARCH_ERROR_INVALID_ARGUMENT, "struct_size");

    struct {
        isomarch_extract_options known{.struct_size = sizeof known + 8};
        double unknown = 1;
    } later;
    check_refusal(isomarch_extract_on_cpu(volume, &later.known, mesh.place()),
                  ISOMARCH_ERROR_UNSUPPORTED, "does not have yet");
    later.unknown = 0;
    OK(isomarch_extract_on_cpu(volume, &later.known, mesh.place()));

    check_refusal(
        isomarch_volume_load("a.raw", given(isomarch_read_options{.reserved = 1}), volume.place()),
        ISOMARCH_ERROR_UNSUPPORTED, "reserved");

    isomarch_measurements shorter{.struct_size = offsetof(isomarch_measurements, volume),
                                  .volume = -1};
    OK(isomarch_mesh_measure(mesh, &shorter));
    CHECK(shorter.area == measured(mesh).area);
    CHECK(shorter.volume == -1);
    struct {
        isomarch_measurements known{.struct_size = sizeof known + 8};
        double unknown = 1;
    } longer;
    OK(isomarch_mesh_measure(mesh, &longer.known));
    CHECK(longer.unknown == 0);
}

TEST_CASE("each thread has its own message") {
    OwnedVolume volume;
    isomarch_volume_load("mine.nii", nullptr, volume.place());
    std::string before;
    std::thread([&] {
        before = isomarch_last_message();
        isomarch_volume_load("theirs.nii", nullptr, volume.place());
    }).join();
    CHECK(before == "");
    CHECK(std::string(isomarch_last_message()).starts_with("mine.nii"));
}

TEST_CASE("a callback can cancel, and its exception becomes a status") {
    const Ball ball;
    OwnedVolume volume;
    OwnedMesh mesh;
    OwnedMesh finished;
    OK(isomarch_volume_view(&ball.info, ball.samples.data(), volume.place()));
    OK(isomarch_extract_on_cpu(volume, nullptr, mesh.place()));
    const auto finish_with = [&](isomarch_progress progress) {
        return isomarch_mesh_finish(
            mesh, given(isomarch_finish_options{.smooth = 9, .progress = progress}),
            finished.place(), nullptr);
    };
    std::string heard;
    const auto cancel = [](void* user, const char* stage, double) {
        *static_cast<std::string*>(user) = stage;
        return 0;
    };
    check_refusal(finish_with({cancel, &heard}), ISOMARCH_ERROR_CANCELLED, "cancelled");
    CHECK(heard != "");
    check_refusal(finish_with({[](void*, const char*, double) -> int { throw std::bad_alloc(); }}),
                  ISOMARCH_ERROR_OUT_OF_MEMORY, "memory");
    check_refusal(finish_with({[](void*, const char*, double) -> int { throw std::bad_cast(); }}),
                  ISOMARCH_ERROR_UNEXPECTED, "bad_cast");
}

} // namespace isomarch::test
