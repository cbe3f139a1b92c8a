#include "engine/io/volume/dicom/segmentation.hpp"

#include "engine/io/files/text.hpp"
#include "engine/io/volume/dicom/pixels.hpp"
#include "engine/io/volume/dicom/planes.hpp"
#include "engine/io/volume/dicom/slices.hpp"

#include <fmt/ranges.h>
#include <glm/gtc/color_space.hpp>
#include <glm/mat3x3.hpp>

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

namespace isomarch::io {
namespace {

/// From DICOM's 16-bit CIELab, whose white is D50.
std::array<std::uint8_t, 3> lab_to_srgb(const std::vector<double>& stored) {
    const double y = (stored[0] * 100 / 65535 + 16) / 116;
    glm::dvec3 xyz(y + (stored[1] / 257 - 128) / 500, y, y - (stored[2] / 257 - 128) / 200);
    constexpr double knee = 6.0 / 29;
    for (int i = 0; i < 3; ++i)
        xyz[i] = xyz[i] > knee ? std::pow(xyz[i], 3) : 3 * knee * knee * (xyz[i] - 4.0 / 29);
    constexpr glm::dvec3 white(0.96422, 1, 0.82521);
    // By columns, with Bradford's adaptation to D65.
    constexpr glm::dmat3 to_linear({3.1338561, -0.9787684, 0.0719453},
                                   {-1.6168667, 1.9161415, -0.2289914},
                                   {-0.4906146, 0.0334540, 1.4052427});
    const glm::dvec3 color =
        glm::round(255.0 * glm::convertLinearToSRGB(to_linear * (xyz * white), 2.4));
    return {std::uint8_t(color.r), std::uint8_t(color.g), std::uint8_t(color.b)};
}

using SegmentFilter = std::function<bool(std::int64_t)>;
/// A segment, and a later one that takes some of its samples.
using Overlaps = std::set<std::pair<int, int>>;

class LabelPainter {
public:
    LabelPainter(Planes planes, SegmentFilter is_wanted)
        : planes_(std::move(planes.frames)), is_wanted_(std::move(is_wanted)) {}

    template <typename Label>
    Bytes read(const Region& box) const {
        const Region plane{{box.origin[0], box.origin[1], 0}, {box.size[0], box.size[1], 1}};
        const std::size_t count = byte_count(plane.size, SampleType::uint8);
        Bytes bytes(byte_count(box.size, sample_type_of<Label>()));
        Overlaps overlaps;
        for (int z = 0; z < box.size[2]; ++z)
            paint(box.origin[2] + z, plane,
                  std::span(reinterpret_cast<Label*>(bytes.data()) + z * count, count), overlaps);
        return bytes;
    }

    Overlaps find_overlaps(const Int3& size) const {
        const Region plane{{}, {size[0], size[1], 1}};
        Overlaps overlaps;
        for (int z = 0; z < size[2]; ++z)
            if (planes_[z].size() > 1) {
                std::vector<std::uint16_t> labels(byte_count(plane.size, SampleType::uint8));
                paint(z, plane, std::span(labels), overlaps);
            }
        return overlaps;
    }

private:
    template <typename Label>
    void paint(int z, const Region& plane, std::span<Label> labels, Overlaps& overlaps) const {
        DicomImages frames = planes_[z];
        std::ranges::stable_sort(frames, {}, &DicomImage::segment);
        for (const DicomImage& frame : frames) {
            const Segmentation& kind = frame.object->segmentation;
            if (!kind.is_label_map && !is_wanted_(frame.segment))
                continue;
            const Bytes stored = pixels_->read(frame, 0, plane);
            const auto paint_from = [&](const auto* samples) {
                for (std::size_t i = 0; i < labels.size(); ++i) {
                    const int label = kind.is_label_map ? samples[i] : frame.segment;
                    if (2 * samples[i] < kind.full_value ||
                        (kind.is_label_map && !is_wanted_(label)))
                        continue;
                    if (labels[i] != 0 && labels[i] != label)
                        overlaps.emplace(labels[i], label);
                    labels[i] = Label(label);
                }
            };
            if (frame.object->type == SampleType::uint16)
                paint_from(reinterpret_cast<const std::uint16_t*>(stored.data()));
            else
                paint_from(reinterpret_cast<const std::uint8_t*>(stored.data()));
        }
    }

    std::vector<DicomImages> planes_;
    SegmentFilter is_wanted_;
    std::shared_ptr<DicomPixels> pixels_ = std::make_shared<DicomPixels>();
};

bool any_segment(std::int64_t /*label*/) {
    return true;
}

/// The empty frames beyond the outer ones may be left out too, and a surface needs one to close.
void add_empty_ends(Planes& planes, Grid& grid) {
    const auto shows_something = [&](const DicomImages& frames) {
        const Bytes labels = LabelPainter({{}, {frames}}, any_segment)
                                 .read<std::uint16_t>({{}, {grid.size[0], grid.size[1], 1}});
        return std::ranges::count(labels, std::byte{0}) != std::ssize(labels);
    };
    if (shows_something(planes.frames.back()))
        planes.frames.emplace_back();
    if (shows_something(planes.frames.front())) {
        planes.frames.emplace(planes.frames.begin());
        for (auto& row : grid.to_world.rows)
            row[3] -= row[2];
    }
    grid.size[2] = int(planes.frames.size());
}

SegmentFilter choose_segments(const std::vector<Segment>& segments, const ReadOptions& options) {
    if (!options.channel)
        return options.wants_segment ? options.wants_segment : any_segment;
    std::string listing = ":";
    for (std::size_t i = 0; i < segments.size(); ++i)
        listing += fmt::format("\n  {}: {} (label {})", i, segments[i].name, segments[i].label);
    const std::int64_t chosen =
        segments[choose_channel(options, std::ssize(segments), listing)].label;
    return [chosen](std::int64_t label) { return label == chosen; };
}

} // namespace

Segmentation read_segmentation(DcmDataset& dataset) {
    const DicomTags tags{&dataset};
    const std::string type = tags.text(DCM_SegmentationType);
    Segmentation segmentation{
        .segments = {},
        .is_label_map = type == "LABELMAP",
        .full_value =
            type == "FRACTIONAL" ? std::max(tags.whole(DCM_MaximumFractionalValue, 255), 1) : 1,
        .may_overlap = tags.text(DcmTagKey(0x0062, 0x0013)) != "NO"}; // SegmentsOverlap
    for (DcmItem* item : items_of(dataset, DCM_SegmentSequence)) {
        const DicomTags own{item};
        Segment segment{own.whole(DCM_SegmentNumber), printable_name(own.text(DCM_SegmentLabel))};
        if (const auto lab = own.numbers(DCM_RecommendedDisplayCIELabValue, 3); !lab.empty())
            segment.color = lab_to_srgb(lab);
        if (segment.label > 0)
            segmentation.segments.push_back(std::move(segment));
    }
    return segmentation;
}

Source open_segmentation(DicomImages frames, const ReadOptions& options) {
    const auto object = frames[0].object;
    const Segmentation& segmentation = object->segmentation;
    choose_frame(options, 1);
    if (object->type != SampleType::boolean && object->type != SampleType::uint8 &&
        object->type != SampleType::uint16)
        fail(ErrorCode::bad_data, "it is a segmentation of {} samples", name(object->type));
    bool is_wide = object->type == SampleType::uint16;
    for (DicomImage& frame : frames) {
        if (frame.segment == 0 && segmentation.segments.size() == 1)
            frame.segment = int(segmentation.segments[0].label);
        if (!segmentation.is_label_map && (frame.segment < 1 || frame.segment > 0xffff))
            fail(ErrorCode::bad_data, "its frame {} belongs to no segment", frame.frame + 1);
        is_wide |= frame.segment > 0xff;
    }

    Planes planes = find_planes(sort_into_places(std::move(frames)), options.spacing.has_value());
    check_aligned(planes);
    Grid grid{{object->columns, object->rows, int(planes.frames.size())},
              slices_to_world(planes.frames[0][0], planes.step)};
    add_empty_ends(planes, grid);
    const LabelPainter painter(std::move(planes), choose_segments(segmentation.segments, options));
    Source source{{.grid = grid,
                   .type = is_wide ? SampleType::uint16 : SampleType::uint8,
                   .units = "mm",
                   .holds_labels = true,
                   .space = Space::lps},
                  Access::decode_parts,
                  [=](const Region& box) {
                      return is_wide ? painter.read<std::uint16_t>(box)
                                     : painter.read<std::uint8_t>(box);
                  }};
    source.segments = segmentation.segments;
    std::set<int> covered;
    std::map<std::int64_t, int> layers;
    if (segmentation.may_overlap)
        for (const auto& [under, over] : painter.find_overlaps(grid.size)) {
            covered.insert(under);
            layers[over] = std::max(layers[over], layers[under] + 1);
        }
    for (Segment& segment : source.segments) {
        segment.is_covered = covered.contains(int(segment.label));
        segment.layer = layers[segment.label];
    }
    if (!covered.empty() && !options.wants_segment)
        source.warnings.push_back(
            fmt::format("its segments overlap, so as one label map it lacks part of {}; "
                        "`ReadOptions::channel` gives one of them whole",
                        fmt::join(covered, ", ")));
    return source;
}

} // namespace isomarch::io
