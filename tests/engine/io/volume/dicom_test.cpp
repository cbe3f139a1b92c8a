#include "tests/engine/io/files.hpp"

#include <dcmtk/dcmdata/dcdeftag.h>
#include <dcmtk/dcmdata/dcfilefo.h>
#include <dcmtk/dcmdata/dcrleerg.h>
#include <dcmtk/dcmdata/dcuid.h>
#include <dcmtk/dcmjpeg/djencode.h>
#include <dcmtk/dcmjpls/djencode.h>
#include <fmt/format.h>

namespace isomarch::test {
namespace {

using Tags = std::vector<std::pair<DcmTagKey, std::string>>;

/// Coronal slices from a tilted gantry: each lies 2 along the normal and 0.5 down from the last.
const Affine tilted{{{{0.75, 0, 0, 10}, {0, 0, 2, 20}, {0, -0.5, -0.5, 30}}}};

std::string position(double z) {
    return fmt::format(R"(10\{}\{})", 20 + 2 * z, 30 - 0.5 * z);
}

/// Slice `z` of the ramp, whose stored values begin at `first`.
DcmFileFormat slice(int z, const Tags& changes = {}, int first = 0, int frames = 1) {
    Tags tags{{DCM_SOPClassUID, UID_CTImageStorage},
              {DCM_SOPInstanceUID, fmt::format("1.2.{}.{}", first, z)},
              {DCM_SeriesInstanceUID, "1.2"},
              {DCM_InstanceNumber, std::to_string(first + 3 - z)},
              {DCM_ImagePositionPatient, position(z)},
              {DCM_ImageOrientationPatient, R"(1\0\0\0\0\-1)"},
              {DCM_PixelSpacing, R"(0.5\0.75)"},
              {DCM_PhotometricInterpretation, "MONOCHROME2"},
              {DCM_SamplesPerPixel, "1"},
              {DCM_Columns, "5"},
              {DCM_Rows, "4"},
              {DCM_BitsAllocated, "16"},
              {DCM_BitsStored, "16"},
              {DCM_HighBit, "15"},
              {DCM_PixelRepresentation, "0"}};
    tags.insert(tags.end(), changes.begin(), changes.end());
    DcmFileFormat file;
    for (const auto& [tag, value] : tags)
        file.getDataset()->putAndInsertString(tag, value.c_str());
    const auto samples =
        ramp<Uint16>(ByteOrder::little, first + z * ramp_slice, frames * ramp_slice);
    file.getDataset()->putAndInsertUint16Array(
        DCM_PixelData, reinterpret_cast<const Uint16*>(samples.data()), samples.size() / 2);
    return file;
}

Path save(DcmFileFormat file, const Path& path,
          E_TransferSyntax syntax = EXS_LittleEndianExplicit) {
    DcmRLEEncoderRegistration::registerCodecs();
    DJEncoderRegistration::registerCodecs();
    // The cooked encoder of DCMTK 3.6.7 writes past its buffer when an image is this small.
    constexpr bool prefer_cooked = false;
    DJLSEncoderRegistration::registerCodecs(0, 0, 0, 0, prefer_cooked);
    REQUIRE(file.getDataset()->chooseRepresentation(syntax, nullptr).good());
    REQUIRE(file.saveFile(path.string().c_str(), syntax).good());
    return path;
}

/// File names and instance numbers both run against the positions.
void save_series(const Path& folder, const Tags& changes = {}, int first = 0,
                 E_TransferSyntax syntax = EXS_LittleEndianExplicit) {
    for (int z = 0; z < 3; ++z)
        save(slice(z, changes, first), folder / fmt::format("IM{}", first + 2 - z), syntax);
}

} // namespace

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
    }
    SECTION("two time points") {
        save_series(folder.path(), {}, 100);
        check_refused(folder.path(), ErrorCode::ambiguous, "`ReadOptions::frame`");
        check_ramp(folder.path(), {tilted, 100}, {.frame = 1});
        remove(folder / "IM100");
        check_refused(folder.path(), ErrorCode::ambiguous, "2 of 3 slices", {.frame = 1});
    }
    SECTION("a missing slice") {
        save(slice(2, {{DCM_ImagePositionPatient, position(3)}}), folder / "IM0");
        check_refused(folder.path(), ErrorCode::ambiguous, "`ReadOptions::spacing`");
        check_ramp(folder.path(), {tilted}, {.spacing = tilted.spacing()});
    }
    SECTION("a scout view is no second series") {
        save(slice(0, {{DCM_ImageOrientationPatient, R"(1\0\0\0\1\0)"}}, 100), folder / "scout");
        check_ramp(folder.path(), {tilted});
    }
    SECTION("JPEG 2000") {
        std::string bytes = read_file(save(slice(0), folder / "IM2", EXS_JPEGLSLossless));
        bytes.replace(bytes.find("1.2.4.80"), 8, "1.2.4.90");
        folder.write("IM2", bytes);
        check_refused(folder.path(), ErrorCode::unsupported, "JPEG 2000");
    }
}

TEST_CASE("a multi-frame DICOM file places each frame") {
    const Folder folder;
    DcmFileFormat file = slice(0, {{DCM_NumberOfFrames, "3"}}, 0, 3);
    check_refused(save(file, folder / "a.dcm"), ErrorCode::bad_data, "`ReadOptions::spacing`");
    check_ramp(folder / "a.dcm", {{{{{1, 0, 0, 10}, {0, 0, 3, 20}, {0, -2, 0, 30}}}}},
               {.spacing = Double3{1, 2, 3}});
    for (int z = 0; z < 3; ++z) {
        DcmItem* frame = nullptr;
        DcmItem* plane = nullptr;
        file.getDataset()->findOrCreateSequenceItem(DCM_PerFrameFunctionalGroupsSequence, frame, z);
        frame->findOrCreateSequenceItem(DCM_PlanePositionSequence, plane);
        plane->putAndInsertString(DCM_ImagePositionPatient, position(z).c_str());
    }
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
