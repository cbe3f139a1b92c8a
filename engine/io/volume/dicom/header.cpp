#include "engine/io/files/text.hpp"
#include "engine/io/volume/dicom/pixels.hpp"
#include "engine/io/volume/dicom/segmentation.hpp"

#include <dcmtk/dcmdata/dcmetinf.h>
#include <dcmtk/dcmdata/dcuid.h>

#include <algorithm>
#include <cmath>

namespace isomarch::io {
namespace {

/// A file that was cut between two elements parses well, so ask what it claims to be.
void check_needs_no_pixels(DcmFileFormat& file) {
    const DicomTags tags{file.getDataset(), file.getMetaInfo()};
    const std::string kind = tags.text(DCM_MediaStorageSOPClassUID);
    const std::string stated = kind.empty() ? tags.text(DCM_SOPClassUID) : kind;
    if (stated.empty() || dcmIsImageStorageSOPClassUID(stated.c_str()) ||
        stated == UID_SegmentationStorage)
        fail(ErrorCode::bad_data, "truncated: it ends before its pixel data");
}

DicomObject describe_object(const DicomFile& file, DcmDataset& dataset) {
    const DicomTags tags{&dataset};
    DicomObject object{.file = file,
                       .instance_uid = tags.text(DCM_SOPInstanceUID),
                       .series_uid = tags.text(DCM_SeriesInstanceUID),
                       .acquisition_time = printable(tags.text(DCM_AcquisitionTime)),
                       .series = {.number = tags.whole(DCM_SeriesNumber),
                                  .description = printable_name(tags.text(DCM_SeriesDescription)),
                                  .modality = printable(tags.text(DCM_Modality))},
                       .segmentation = read_segmentation(dataset)};
    describe_pixels(dataset, object);
    return object;
}

DicomImage describe_frame(const DicomTags& tags, bool is_film) {
    DicomImage image{
        .object = {},
        .time = {tags.whole(DCM_TemporalPositionIndex, tags.whole(DCM_TemporalPositionIdentifier)),
                 tags.whole(DCM_EchoNumbers), tags.whole(DCM_AcquisitionNumber),
                 tags.whole(DCM_InstanceNumber)},
        .segment = tags.whole(DCM_ReferencedSegmentNumber)};
    if (const auto p = tags.numbers(DCM_ImagePositionPatient, 3); !p.empty())
        image.position = glm::dvec3(p[0], p[1], p[2]);
    if (const auto d = tags.numbers(DCM_ImageOrientationPatient, 6); !d.empty()) {
        image.across = {d[0], d[1], d[2]};
        image.down = {d[3], d[4], d[5]};
    }
    if (const auto between = tags.numbers(DCM_PixelSpacing, 2); !between.empty())
        image.spacing = {between[1], between[0]}; // Rows come first.
    image.spacing[2] = std::abs(tags.real(DCM_SpacingBetweenSlices, 0));
    if (const double thickness = to_number<double>(tags.text(DCM_SliceThickness)).value_or(0);
        std::isnormal(thickness) && !is_film)
        image.thickness = std::abs(thickness);
    image.slope = tags.real(DCM_RescaleSlope, tags.real(DCM_DoseGridScaling, 1));
    image.intercept = tags.real(DCM_RescaleIntercept, 0);
    return image;
}

/// Nuclear medicine numbers each frame's slice and time slot, and signs the step between slices.
std::vector<double> offsets_of_tomogram(DicomImages& images, const DicomTags& tags) {
    const auto slots = tags.numbers(DCM_TimeSlotVector, images.size());
    for (std::size_t frame = 0; frame < slots.size(); ++frame)
        images[frame].time.temporal_position = int(std::clamp(slots[frame], 0.0, 65535.0));
    const double step = tags.real(DCM_SpacingBetweenSlices, images[0].thickness);
    std::vector<double> offsets = tags.numbers(DCM_SliceVector, images.size());
    while (offsets.size() < images.size())
        offsets.push_back(double(offsets.size()));
    for (double& offset : offsets)
        offset *= step;
    return offsets;
}

/// Without functional groups, the data set has the first frame's position, and at most a list of
/// how far along the normal each frame lies.
void place_frames(DicomImages& images, const DicomTags& tags) {
    std::vector<double> offsets = tags.numbers(DCM_GridFrameOffsetVector, images.size());
    if (offsets.empty() && tags.text(DCM_Modality) == "NM")
        offsets = offsets_of_tomogram(images, tags);
    else if (offsets.empty() && images[0].spacing[2] == 0)
        offsets = tags.numbers(DCM_SliceLocationVector, images.size());
    const bool are_placed =
        std::ranges::adjacent_find(offsets, std::not_equal_to()) != offsets.end();
    const glm::dvec3 first = images[0].corner();
    for (DicomImage& image : images)
        if (are_placed)
            image.position = first + image.normal() * (offsets[image.frame] - offsets[0]);
        else if (image.frame > 0)
            image.position.reset();
}

} // namespace

DicomImages read_dicom_header(const DicomFile& file) {
    file.check_written();
    const auto parsed = file.parse();
    DcmDataset& dataset = *parsed->getDataset();
    if (!find_pixels(dataset)) {
        check_needs_no_pixels(*parsed);
        return {};
    }
    dataset.convertToUTF8(); // Failing that, names stay as they are.

    DicomTags tags{&dataset};
    const auto object = std::make_shared<const DicomObject>(describe_object(file, dataset));
    const int frames = axis_length(tags.whole(DCM_NumberOfFrames, 1));
    check_pixel_backing(dataset, *object, frames);
    for (const DcmTagKey& shared :
         {DCM_SharedFunctionalGroupsSequence, DCM_DetectorInformationSequence})
        if (!tags.shared)
            dataset.findAndGetSequenceItem(shared, tags.shared);
    const std::vector<DcmItem*> groups = items_of(dataset, DCM_PerFrameFunctionalGroupsSequence);
    const bool is_film = dataset.tagExists(DCM_FrameTime) || dataset.tagExists(DCM_FrameTimeVector);

    DicomImages images;
    for (int frame = 0; frame < frames; ++frame) {
        tags.frame = frame < std::ssize(groups) ? groups[frame] : nullptr;
        DicomImage& image = images.emplace_back(describe_frame(tags, is_film));
        image.object = object;
        image.frame = frame;
    }
    if (frames > 1 && std::ssize(groups) < frames)
        place_frames(images, tags);
    return images;
}

} // namespace isomarch::io
