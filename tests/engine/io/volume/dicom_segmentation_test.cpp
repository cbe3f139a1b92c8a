#include "tests/engine/io/volume/dicom_files.hpp"

namespace isomarch::test {
namespace {

/// A run of pixels that are set in one frame.
struct Stroke {
    int segment;
    int z;
    int first;
    int end;
};

Path save_segmentation(const Path& path, const std::vector<Stroke>& strokes, int bits,
                       int segments = 2) {
    DcmFileFormat file = slice(0, {{DCM_SOPClassUID, UID_SegmentationStorage},
                                   {DCM_SpecificCharacterSet, "ISO_IR 100"},
                                   {DCM_SegmentationType, bits == 1 ? "BINARY" : "FRACTIONAL"},
                                   {DCM_MaximumFractionalValue, "200"},
                                   {DCM_NumberOfFrames, std::to_string(strokes.size())},
                                   {DCM_BitsAllocated, std::to_string(bits)},
                                   {DCM_BitsStored, std::to_string(bits)},
                                   {DCM_HighBit, std::to_string(bits - 1)}});
    DcmItem& dataset = *file.getDataset();
    put_item(put_item(dataset, DCM_SharedFunctionalGroupsSequence, 0), DCM_PixelMeasuresSequence, 0,
             {{DCM_SpacingBetweenSlices, "2"}});
    put_item(dataset, DCM_SegmentSequence, 0,
             {{DCM_SegmentNumber, "1"},
              {DCM_SegmentLabel, "L\xE4sion"},
              {DCM_RecommendedDisplayCIELabValue, R"(35579\53662\50859)"}});
    if (segments > 1)
        put_item(dataset, DCM_SegmentSequence, 1,
                 {{DCM_SegmentNumber, "2"}, {DCM_SegmentLabel, "Liver"}});

    std::string pixels((strokes.size() * ramp_slice * bits + 7) / 8, bits == 1 ? 0 : 99);
    for (int frame = 0; const auto& [segment, z, first, end] : strokes) {
        DcmItem& group = frame_group(file, frame);
        put_item(group, DCM_PlanePositionSequence, 0, {{DCM_ImagePositionPatient, position(z)}});
        put_item(group, DCM_SegmentIdentificationSequence, 0,
                 {{DCM_ReferencedSegmentNumber, std::to_string(segment)}});
        for (int i = frame * ramp_slice + first; i < frame * ramp_slice + end; ++i)
            pixels[i * bits / 8] = char(bits == 1 ? pixels[i / 8] | 1 << i % 8 : 100);
        ++frame;
    }
    put_pixels(file, pixels);
    return save(file, path);
}

/// The start of each slice, as digits.
std::vector<std::string> slices_of(const Volume& labels) {
    std::vector<std::string> slices(labels.grid().size[2]);
    for (int z = 0; z < std::ssize(slices); ++z)
        for (int i = 0; i < 8; ++i)
            slices[z] += char('0' + labels.value({i % 5, i / 5, z}));
    return slices;
}

} // namespace

TEST_CASE("a DICOM segmentation is a label map, with the slices that it leaves out") {
    const Folder folder;
    const int bits = GENERATE(1, 8);
    const Path path =
        save_segmentation(folder / "seg.dcm", {{2, 4, 3, 7}, {1, 0, 0, 2}, {1, 4, 1, 3}}, bits);
    const VolumeReader reader(path);
    CHECK(reader.info().holds_labels);
    CHECK(reader.info().grid.crop({{0, 0, 1}, {1, 1, 1}}).to_world == tilted);
    CHECK(slices_of(load_volume(path)) ==
          std::vector<std::string>{"00000000", "11000000", "00000000", "00000000", "00000000",
                                   "01122220", "00000000"});
    REQUIRE(reader.segments().size() == 2);
    CHECK(reader.segments()[0].name == "Läsion");
    CHECK(reader.segments()[0].color == std::array<std::uint8_t, 3>{255, 0, 0});
    CHECK_FALSE(reader.segments()[1].color);
    check_warning(path, "");
    check_damage(path);
}

TEST_CASE("DICOM segments that overlap are warned of, and each is whole as a channel") {
    const Folder folder;
    const Path path = save_segmentation(folder / "seg.dcm", {{2, 0, 2, 7}, {1, 0, 0, 4}}, 1);
    check_warning(path, "lacks part of 1;");
    CHECK(VolumeReader(path).segments()[0].is_covered);
    const auto is_first = [](std::int64_t label) { return label == 1; };
    CHECK(slices_of(load_volume(path, {.wants_segment = is_first}))[1] == "11110000");
    CHECK(slices_of(load_volume(path))[1] == "11222220");
    CHECK(slices_of(load_volume(path, {.channel = 0}))[1] == "11110000");
    check_refused(path, ErrorCode::invalid_argument, "1: Liver", {.channel = 2});
}

TEST_CASE("one fractional DICOM segment keeps its fractions") {
    const Folder folder;
    const Path path = save_segmentation(folder / "seg.dcm", {{1, 0, 0, 2}, {1, 1, 1, 3}}, 8, 1);
    CHECK(load_volume(path).value({0, 0, 1}) == 99);
    CHECK(slices_of(load_volume(path, {.channel = 0}))[2] == "01100000");
}

} // namespace isomarch::test
