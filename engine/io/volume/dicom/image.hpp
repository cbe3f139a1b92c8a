#pragma once

#include "engine/io/volume/dicom/file.hpp"

#include <glm/geometric.hpp>
#include <glm/vec3.hpp>

namespace isomarch::io {

struct Segmentation {
    /// Empty unless the file is a DICOM SEG.
    std::vector<Segment> segments{};
    /// Whether the pixels are labels. Otherwise each frame shows one segment.
    bool is_label_map = false;
    /// What stands for all of a pixel: 1, unless the pixels are fractions.
    int full_value = 1;
    bool may_overlap = true;
};

/// What the frames of a file share.
struct DicomObject {
    DicomFile file;
    std::string instance_uid{};
    std::string series_uid{};
    std::string acquisition_time{};
    /// All but its size.
    SeriesInfo series{};

    int columns = 0;
    int rows = 0;
    int channels = 1;
    SampleType type{};
    bool is_compressed = false;
    /// The ends of the range of stored values that stand for no part of the image.
    std::optional<std::array<int, 2>> padding{};
    Segmentation segmentation{};
    /// Why its pixels cannot be read, which matters only if its series is chosen.
    std::string obstacle{};
};

/// Sorts the images of one position in time.
struct TimeOrder {
    int temporal_position = 0;
    int echo = 0;
    int acquisition = 0;
    int instance = 0;

    auto operator<=>(const TimeOrder&) const = default;
};

/// One image: a file, or a frame of a multi-frame file. Lengths are LPS millimetres.
struct DicomImage {
    std::shared_ptr<const DicomObject> object;
    int frame = 0;
    TimeOrder time{};
    int segment = 0;

    std::optional<glm::dvec3> position{};
    /// Unit vectors along a row and down a column.
    glm::dvec3 across{1, 0, 0};
    glm::dvec3 down{0, 1, 0};
    /// Zero where the file does not say.
    Double3 spacing{};
    double thickness = 0;

    double slope = 1;
    double intercept = 0;

    const Path& path() const { return object->file.path; }
    glm::dvec3 corner() const { return position.value_or(glm::dvec3(0)); }
    glm::dvec3 normal() const { return glm::cross(across, down); }
    /// How far along this one's normal the other lies.
    double height_of(const DicomImage& other) const {
        return glm::dot(other.corner() - corner(), normal());
    }
};

using DicomImages = std::vector<DicomImage>;

/// None for a report or other object without pixels. Throws if the file cannot back its images.
DicomImages read_dicom_header(const DicomFile& file);

} // namespace isomarch::io
