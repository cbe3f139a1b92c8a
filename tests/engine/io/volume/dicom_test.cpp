#include "tests/engine/io/volume/dicom_files.hpp"

namespace isomarch::test {

TEST_CASE("DICOM slices are ordered by position, in every transfer syntax") {
    const Folder folder;
    folder.write("README", "stray");
    for (const auto syntax : {EXS_LittleEndianImplicit, EXS_BigEndianExplicit, EXS_RLELossless,
                              EXS_JPEGProcess14SV1, EXS_JPEGLSLossless}) {
        CAPTURE(syntax);
        save_series(folder.path(), {}, 0, syntax);
        check_ramp(folder.path(), {tilted});
        check_damage(folder.path(), folder / "IM0");
    }
    copy_file(folder / "IM1", folder / "IM1 (copy)");
    check_ramp(folder / "IM1", {tilted});
}

TEST_CASE("DICOM values follow the stored bits and each slice's scaling") {
    const Folder folder;
    const Path below = folder / "DICOM" / "0001";
    create_directories(below);
    save_series(below,
                {{DCM_BitsStored, "12"},
                 {DCM_HighBit, "11"},
                 {DCM_PixelRepresentation, "1"},
                 {DCM_RescaleSlope, "2"},
                 {DCM_RescaleIntercept, "-1000"}},
                0x5800);
    check_ramp(folder.path(), {tilted, -2 * 2048 - 1000, 2});

    save_series(folder.path());
    save(slice(1, {{DCM_RescaleIntercept, "-100"}}, 100), folder / "IM1");
    check_ramp(folder.path(), {tilted});
}

TEST_CASE("what is ambiguous in DICOM is settled by the option that the message names") {
    const Folder folder;
    save_series(folder.path());
    SECTION("two series") {
        save_series(folder.path(),
                    {{DCM_SeriesInstanceUID, "1.3"},
                     {DCM_SeriesNumber, "5"},
                     {DCM_SeriesDescription, "Bone"}},
                    100);
        check_refused(folder.path(), ErrorCode::ambiguous, "`ReadOptions::series`, from 0 to 1");
        check_refused(folder.path(), ErrorCode::ambiguous, "1: Bone");
        check_ramp(folder.path(), {tilted, 100}, {.series = 1});
        check_ramp(folder / "IM101", {tilted, 100});
        const std::vector<SeriesInfo> list = list_series(folder.path());
        REQUIRE(list.size() == 2);
        CHECK(std::tie(list[1].number, list[1].description, list[1].size) ==
              std::tuple(5, "Bone", ramp_size));
        CHECK(list_series(folder / "IM101").empty());
    }
    SECTION("two time points") {
        save_series(folder.path(), {}, 100);
        check_refused(folder.path(), ErrorCode::ambiguous, "`ReadOptions::frame`");
        check_ramp(folder.path(), {tilted, 100}, {.frame = 1});
        remove(folder / "IM100");
        check_refused(folder.path(), ErrorCode::ambiguous, "2 of 3 slices", {.frame = 1});
    }
    SECTION("a spacing takes uneven slices as even") {
        save(slice(2, {{DCM_ImagePositionPatient, position(3)}}), folder / "IM0");
        check_ramp(folder.path(), {tilted}, {.spacing = tilted.spacing()});
    }
    SECTION("a scout view is no second series") {
        save(slice(0, {{DCM_ImageOrientationPatient, R"(1\0\0\0\1\0)"}}, 100), folder / "scout");
        check_ramp(folder.path(), {tilted});
    }
    SECTION("a compression without a decoder") {
        std::string bytes = read_file(save(slice(0), folder / "IM2", EXS_JPEGLSLossless));
        bytes.replace(bytes.find("1.2.4.80"), 8, "1.2.4.92");
        folder.write("IM2", bytes);
        check_refused(folder.path(), ErrorCode::unsupported, "gdcmconv");
    }
}

TEST_CASE("a multi-frame DICOM file places each frame") {
    const Folder folder;
    DcmFileFormat file = slice(0, {{DCM_NumberOfFrames, "3"}}, 0, 3);
    check_refused(save(file, folder / "a.dcm"), ErrorCode::bad_data, "`ReadOptions::spacing`");
    check_ramp(folder / "a.dcm", {{{{{1, 0, 0, 10}, {0, 0, 3, 20}, {0, -2, 0, 30}}}}},
               {.spacing = Double3{1, 2, 3}});
    for (int z = 0; z < 3; ++z)
        put_item(frame_group(file, z), DCM_PlanePositionSequence, 0,
                 {{DCM_ImagePositionPatient, position(z)}});
    check_ramp(save(file, folder / "a.dcm", EXS_RLELossless), {tilted});
}

TEST_CASE("a JPEG header that would hang the decoder, or is of another size, is refused") {
    const Folder folder;
    const std::string sound = read_file(save(slice(0), folder / "a.dcm", EXS_JPEGProcess14SV1));
    const auto refuses = [&](std::size_t offset, char byte) {
        std::string bytes = sound;
        bytes[offset] = byte;
        check_refused(folder.write("a.dcm", bytes), ErrorCode::bad_data, "no JPEG image of 5 x 4",
                      {.spacing = Double3{1, 1, 1}});
    };
    refuses(sound.find("\xff\xd8") + 3, 1);
    refuses(sound.find("\xff\xc3") + 6, 3);
}

TEST_CASE("a dose grid places its frames by their offsets") {
    const Folder folder;
    const Tags dose{{DCM_NumberOfFrames, "3"},
                    {DCM_GridFrameOffsetVector, R"(0\2\4)"},
                    {DCM_DoseGridScaling, "0.5"}};
    check_ramp(save(slice(0, dose, 0, 3), folder / "dose.dcm"),
               {{{{{0.75, 0, 0, 10}, {0, 0, 2, 20}, {0, -0.5, 0, 30}}}}, 0, 0.5});
}

TEST_CASE("what lies beside DICOM slices does not block them") {
    const Folder folder;
    const Path below = folder / "S2010";
    create_directory(below);
    save_series(below);
    DcmFileFormat index;
    index.getDataset()->putAndInsertString(DCM_SOPClassUID, UID_MediaStorageDirectoryStorage);
    save(index, below / "DIRFILE");
    check_ramp(save(index, folder / "DIRFILE").parent_path(), {tilted});
    check_ramp(below, {tilted});

    DcmFileFormat map = slice(0, {{DCM_SOPClassUID, UID_ParametricMapStorage},
                                  {DCM_SeriesInstanceUID, "1.9"},
                                  {DCM_NumberOfFrames, "3"},
                                  {DCM_BitsAllocated, "32"}});
    map.getDataset()->findAndDeleteElement(DCM_PixelData);
    const std::string floats = ramp<float>(ByteOrder::little, -7);
    map.getDataset()->putAndInsertFloat32Array(
        DCM_FloatPixelData, reinterpret_cast<const float*>(floats.data()), ramp_count);
    for (int z = 0; z < 3; ++z)
        put_item(frame_group(map, z), DCM_PlanePositionSequence, 0,
                 {{DCM_ImagePositionPatient, position(z)}});
    check_ramp(save(map, below / "map"), {tilted, -7});
    check_ramp(below, {tilted});
    check_warning(below, "parametric map");
    check_ramp(below, {tilted, -7}, {.series = 1});
}

TEST_CASE("a large DICOM file that was never written to its end is refused") {
    const Folder folder;
    std::string bytes = read_file(save(slice(0), folder / "a.dcm", EXS_LittleEndianImplicit));
    const std::size_t header_size = bytes.find("\xe0\x7f");
    bytes.append(5 << 20, 0);
    CHECK(load_volume(folder.write("a.dcm", bytes)).value({1, 0, 0}) == 1);
    std::fill(bytes.begin() + std::ptrdiff_t(header_size), bytes.end(), '\0');
    check_refused(folder.write("a.dcm", bytes), ErrorCode::bad_data, "runs into zeros");
}

TEST_CASE("DICOM slices may be named .img") {
    const Folder folder;
    for (int z = 0; z < 3; ++z)
        save(slice(z), folder / fmt::format("{}.img", z));
    check_ramp(folder / "1.img", {tilted});
    check_ramp(folder.path(), {tilted});
}

TEST_CASE("DICOM padding that is brighter than the image becomes as dark as it") {
    const Folder folder;
    const auto corner_value = [&](int padding, const Tags& more = {}) {
        for (int z = 0; z < 3; ++z) {
            DcmFileFormat file = slice(z, more);
            file.getDataset()->putAndInsertUint16(DcmTag(DCM_PixelPaddingValue, EVR_US),
                                                  Uint16(padding));
            put_pixels(file, bytes_of(Uint16(padding)) +
                                 ramp<Uint16>(ByteOrder::little, 100, ramp_slice - 1));
            save(file, folder / fmt::format("IM{}", z));
        }
        return load_volume(folder.path()).value({0, 0, 2});
    };
    CHECK(corner_value(4095) == 100);
    CHECK(corner_value(110) == 110); // It could be part of the image.
    CHECK(corner_value(63536, {{DCM_PixelRepresentation, "1"}}) == -2000);
}

TEST_CASE("DICOM files may lack the preamble and be named after their UID") {
    const Folder folder;
    for (int z = 0; z < 3; ++z)
        REQUIRE(slice(z)
                    .getDataset()
                    ->saveFile((folder / fmt::format("1.2.{}", z)).string().c_str(),
                               EXS_LittleEndianImplicit)
                    .good());
    check_ramp(folder.path(), {tilted});
}

} // namespace isomarch::test
