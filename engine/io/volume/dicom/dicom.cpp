#include "compute/base/system/utf8.hpp"
#include "engine/core/volume/samples.hpp"
#include "engine/io/volume/dicom/pixels.hpp"
#include "engine/io/volume/dicom/segmentation.hpp"
#include "engine/io/volume/dicom/series.hpp"
#include "engine/io/volume/dicom/slices.hpp"
#include "engine/io/volume/dicom/uneven.hpp"
#include "engine/io/volume/formats.hpp"

#include <algorithm>
#include <cmath>

namespace isomarch::io {
namespace {

std::vector<Part> parts_of(const DicomImages& slices, const ReadOptions& options) {
    const Affine to_world = slices_to_world(slices[0], mean_step(slices));
    const auto pixels = std::make_shared<DicomPixels>();
    std::vector<Part> parts;
    for (const DicomImage& slice : slices) {
        const DicomObject& object = *slice.object;
        const int channel = choose_channel(options, object.channels);
        const VolumeInfo info{.grid = {{object.columns, object.rows, 1}, to_world},
                              .type = object.type,
                              .slope = slice.slope,
                              .intercept = slice.intercept,
                              .units = "mm",
                              .space = Space::lps};
        const Access access = object.is_compressed ? Access::decode_parts : Access::direct;
        const auto read = [=](const Region& box) { return pixels->read(slice, channel, box); };
        parts.push_back({slice.path(), Source{info, access, read}});
    }
    return parts;
}

/// Padding lies outside the field of view. Where it is brighter than nearly all of the image, as
/// three slices show, it would be meshed, so it becomes as dark as those get.
template <typename T>
void darken_padding(std::vector<Part>& parts, const std::array<int, 2>& range) {
    const T low = std::min(T(range[0]), T(range[1]));
    const T high = std::max(T(range[0]), T(range[1]));
    const auto is_padding = [=](T sample) { return sample >= low && sample <= high; };
    const auto samples_of = [](Bytes& bytes) {
        return std::span(reinterpret_cast<T*>(bytes.data()), bytes.size() / sizeof(T));
    };

    std::vector<T> seen;
    for (const Part* part : {&parts.front(), &parts[parts.size() / 2], &parts.back()}) {
        Bytes bytes = naming_file(
            part->file, [&] { return part->source.read({{}, part->source.info.grid.size}); });
        std::ranges::copy(samples_of(bytes), std::back_inserter(seen));
    }
    if (std::erase_if(seen, is_padding) == 0 || seen.empty() ||
        std::ranges::count_if(seen, [=](T sample) { return sample > high; }) >
            std::ssize(seen) / 100)
        return;
    const T darkest = std::ranges::min(seen);
    for (Part& part : parts)
        if (part.source.info.type == sample_type_of<T>())
            part.source.read = [=, read = part.source.read, fill = darkest](const Region& box) {
                Bytes own = read(box);
                std::ranges::replace_if(samples_of(own), is_padding, fill);
                return own;
            };
}

Source open_scan(DicomImages images, const ReadOptions& options,
                 std::vector<std::string>& warnings) {
    const DicomImages slices = keep_one_time_point(std::move(images), options, warnings);
    std::vector<Part> parts = parts_of(slices, options);
    const DicomObject& middle = *slices[slices.size() / 2].object;
    if (const auto padding = middle.padding; padding && middle.type == SampleType::int16)
        darken_padding<std::int16_t>(parts, *padding);
    else if (padding && middle.type == SampleType::uint16)
        darken_padding<std::uint16_t>(parts, *padding);
    else if (padding && middle.type == SampleType::uint8)
        darken_padding<std::uint8_t>(parts, *padding);
    if (options.spacing || lie_evenly(slices))
        return stack(std::move(parts));
    return resample_evenly(slices, std::move(parts));
}

/// Fractions make a smoother surface than labels, but several segments cannot share them.
bool is_read_as_labels(const DicomObject& object, const ReadOptions& options) {
    const std::vector<Segment>& segments = object.segmentation.segments;
    if (segments.empty())
        return false;
    const bool is_asked_for =
        options.channel || (options.wants_segment && options.wants_segment(segments[0].label));
    return object.segmentation.full_value == 1 || is_asked_for ||
           (segments.size() > 1 && !options.frame);
}

} // namespace

Source open_dicom(const Path& path, const ReadOptions& options) {
    std::vector<std::string> warnings;
    DicomImages images = find_dicom_series(path, options, warnings);
    for (DicomImage& image : images) {
        if (!image.object->obstacle.empty())
            fail(ErrorCode::unsupported, "{}: {}", utf8(image.path()), image.object->obstacle);
        if (options.spacing) // So that directions survive where the files state no lengths.
            image.spacing = *options.spacing;
    }
    if (!(std::abs(glm::length(images[0].normal()) - 1) < 0.1))
        fail(ErrorCode::bad_data,
             "its ImageOrientationPatient is not two perpendicular unit vectors");

    const auto object = images[0].object;
    Source source = is_read_as_labels(*object, options)
                        ? open_segmentation(std::move(images), options)
                        : open_scan(std::move(images), options, warnings);
    if (source.segments.empty())
        source.segments = object->segmentation.segments;
    source.warnings.insert(source.warnings.begin(), warnings.begin(), warnings.end());
    return source;
}

} // namespace isomarch::io
