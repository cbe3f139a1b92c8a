#pragma once

#include "engine/io/volume/source.hpp"

#include <glm/vec3.hpp>

#include <memory>

class DcmFileFormat;

namespace isomarch::io {

/// One image: a file, or a frame of a multi-frame file. Lengths are LPS millimetres.
struct DicomImage {
    Path file;
    int frame = 0;
    std::string instance_uid;
    std::string series_uid;
    std::string series_description;
    int series_number = 0;
    /// Sorts the images of one position in time.
    std::array<int, 4> time_order{};

    std::optional<glm::dvec3> position;
    /// Unit vectors along a row and down a column.
    glm::dvec3 across{1, 0, 0};
    glm::dvec3 down{0, 1, 0};
    /// Zero where the file does not say.
    Double3 spacing{};

    int columns = 0;
    int rows = 0;
    int channels = 1;
    SampleType type{};
    double slope = 1;
    double intercept = 0;
    bool is_compressed = false;
    /// Why its pixels cannot be read, which matters only if its series is chosen.
    std::string obstacle;
};

/// None for a report or other object without pixels. Throws if the file cannot back its images.
std::vector<DicomImage> read_dicom_header(const Path& path);

/// Reads pixels, and keeps the last file parsed for the sake of its other frames.
class DicomPixels {
public:
    Bytes read(const DicomImage& image, int channel, const Region& box);

private:
    Path path_;
    std::shared_ptr<DcmFileFormat> file_;
};

} // namespace isomarch::io
