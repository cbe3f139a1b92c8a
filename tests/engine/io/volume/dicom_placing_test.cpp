#include "engine/core/math.hpp"
#include "tests/engine/io/volume/dicom_files.hpp"

namespace isomarch::test {
namespace {

/// Linear, so that interpolating it is exact.
double linear_in_world(const glm::dvec3& point) {
    return 1000 + 16 * point.x + 40 * point.y + 8 * point.z;
}

/// Slices at these multiples of the tilted step, moved along their rows by `shifts` pixels.
void save_linear_series(const Folder& folder, const std::vector<double>& heights,
                        const std::vector<int>& shifts = {}) {
    for (std::size_t z = 0; z < heights.size(); ++z) {
        const int shift = shifts.empty() ? 0 : shifts[z];
        const auto point = [&](int x, int y) {
            return glm::dvec3(to_glm(tilted) * glm::dvec4(x + shift, y, heights[z], 1));
        };
        const glm::dvec3 corner = point(0, 0);
        DcmFileFormat file =
            slice(int(z), {{DCM_ImagePositionPatient,
                            fmt::format(R"({:g}\{:g}\{:g})", corner.x, corner.y, corner.z)}});
        std::string pixels;
        for (int y = 0; y < 4; ++y)
            for (int x = 0; x < 5; ++x)
                pixels += bytes_of(Uint16(std::lround(linear_in_world(point(x, y)))));
        put_pixels(file, pixels);
        save(file, folder / fmt::format("IM{}", z));
    }
}

void check_true_positions(const Folder& folder, double last_height, int first_x = 0) {
    VolumeReader reader(folder.path());
    const Grid grid = reader.info().grid;
    const glm::dmat4 to_world = to_glm(grid.to_world);
    CHECK((to_world * glm::dvec4(0, 0, grid.size[2] - 1, 1)).y == Approx(20 + 2 * last_height));
    const Volume whole = reader.read({{}, grid.size});
    for (int z = 0; z < grid.size[2]; ++z)
        for (int x = first_x; x < 5; ++x) {
            CAPTURE(x, z);
            CHECK(whole.value({x, 2, z}) ==
                  Approx(linear_in_world(to_world * glm::dvec4(x, 2, z, 1))).margin(0.5));
            CHECK(reader.read({{x, 2, z}, {1, 1, 1}}).value({}) == whole.value({x, 2, z}));
        }
}

const Affine along_normal{{{{0.75, 0, 0, 10}, {0, 0, 2, 20}, {0, -0.5, 0, 30}}}};

} // namespace

TEST_CASE("uneven DICOM slices keep their true positions") {
    const Folder folder;
    SECTION("thin, then thick") {
        save_linear_series(folder, {0, 1, 2, 3, 5.5, 8, 10.5});
        check_true_positions(folder, 10.5);
        check_warning(folder.path(), "2 to 5 mm apart");
    }
    SECTION("thin, then twice as thick") {
        save_linear_series(folder, {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 11, 13, 15});
        check_warning(folder.path(), "unevenly spaced");
    }
    SECTION("with no common step") {
        save_linear_series(folder, {0, 1.07, 2.14, 2.5, 5.33, 8.16});
        check_true_positions(folder, 8.16);
    }
    SECTION("with one missing") {
        save_linear_series(folder, {0, 1, 2, 4, 5, 6});
        check_true_positions(folder, 6);
        check_warning(folder.path(), "a slice is missing between IM2 and IM3");
        CHECK(VolumeReader(folder.path()).info().grid.size[2] == 7);
        check_warning(folder.path(), "", {.spacing = Double3{1, 1, 1}});
    }
    SECTION("with one moved sideways") {
        save_linear_series(folder, {0, 1, 2, 3}, {0, 0, 1, 0});
        check_true_positions(folder, 3, 1);
    }
    SECTION("with one there twice") {
        save_linear_series(folder, {0, 1, 2, 2, 3, 4});
        check_true_positions(folder, 4);
        check_warning(folder.path(), "1 of its 5 slices");
    }
}

TEST_CASE("acquisitions whose DICOM slices interleave are series, unless they are one MR scan") {
    const Folder folder;
    const auto save_two = [&](double offset, const std::string& modality) {
        for (int z = 0; z < 3; ++z)
            for (int pass = 0; pass < 2; ++pass)
                save(slice(z,
                           {{DCM_AcquisitionNumber, std::to_string(pass + 1)},
                            {DCM_Modality, modality},
                            {DCM_SliceThickness, "1"},
                            {DCM_ImagePositionPatient, position(z + pass * offset)}},
                           100 * pass),
                     folder / fmt::format("IM{}{}", pass, z));
    };
    save_two(0.5, "CT");
    check_refused(folder.path(), ErrorCode::ambiguous, "1: CT acquisition 2");
    check_ramp(folder.path(), {tilted}, {.series = 0});
    check_ramp(folder / "IM01", {tilted});
    CHECK(load_volume(folder / "IM11").value({}) == 100);
    CHECK(load_volume(folder.path(), {.spacing = Double3{1, 1, 1}}).grid().size[2] == 6);
    save_two(0.3, "MR");
    CHECK(list_series(folder.path()).size() == 2);
    save_two(0.5, "MR");
    CHECK(load_volume(folder.path()).grid().size[2] == 6);
    save_two(3, "CT");
    CHECK(load_volume(folder.path()).grid().size[2] == 6);

    save_two(0, "CT");
    remove(folder / "IM01");
    check_ramp(folder.path(), {tilted, 100}, {.frame = 1});
}

TEST_CASE("a nuclear medicine tomogram is placed by its detector, and its spacing has a sign") {
    const Folder folder;
    const double sign = GENERATE(1, -1);
    DcmFileFormat file = slice(0,
                               {{DCM_Modality, "NM"},
                                {DCM_NumberOfFrames, "6"},
                                {DCM_SpacingBetweenSlices, fmt::to_string(2 * sign)},
                                {DCM_SliceVector, R"(1\2\3\1\2\3)"},
                                {DCM_TimeSlotVector, R"(2\2\2\1\1\1)"}},
                               0, 6);
    for (const DcmTagKey& tag : {DCM_ImagePositionPatient, DCM_ImageOrientationPatient})
        file.getDataset()->findAndDeleteElement(tag);
    put_item(*file.getDataset(), DCM_DetectorInformationSequence, 0,
             {{DCM_ImagePositionPatient, position(0)},
              {DCM_ImageOrientationPatient, R"(1\0\0\0\0\-1)"}});
    const Volume volume = load_volume(save(file, folder / "a.dcm"), {.frame = 0});
    for (int z = 0; z < 3; ++z) {
        const glm::dvec4 point = to_glm(volume.grid().to_world) * glm::dvec4(1, 1, z, 1);
        const double frame = (volume.value({0, 0, z}) - ramp_count) / ramp_slice;
        CHECK(point == glm::dvec4(10.75, 20 + 2 * sign * frame, 29.5, 1));
    }
}

TEST_CASE("frames without positions are as far apart as their locations or their thickness") {
    const Folder folder;
    const auto file = [&](const DcmTagKey& tag, const std::string& value) {
        return save(
            slice(0, {{DCM_NumberOfFrames, "3"}, {DCM_SliceThickness, "2"}, {tag, value}}, 0, 3),
            folder / "a.dcm");
    };
    check_ramp(file(DCM_Modality, "OT"), {along_normal});
    CHECK(load_volume(file(DCM_SliceLocationVector, R"(-3\0\3)")).grid().to_world.spacing()[2] ==
          3);
    check_refused(file(DCM_FrameTime, "40"), ErrorCode::bad_data, "`ReadOptions::spacing`");
}

TEST_CASE("TemporalPositionIndex orders the frames of one position") {
    const Folder folder;
    DcmFileFormat file = slice(0, {{DCM_NumberOfFrames, "6"}}, 0, 6);
    for (int frame = 0; frame < 6; ++frame) {
        DcmItem& group = frame_group(file, frame);
        put_item(group, DCM_PlanePositionSequence, 0,
                 {{DCM_ImagePositionPatient, position(frame % 3)}});
        put_item(group, DCM_FrameContentSequence, 0,
                 {{DCM_TemporalPositionIndex, frame < 3 ? "2" : "1"}});
    }
    check_ramp(save(file, folder / "a.dcm"), {tilted, ramp_count}, {.frame = 0});
}

} // namespace isomarch::test
