#pragma once

#include "engine/io/volume/dicom/image.hpp"

namespace isomarch::io {

/// Which frames show each plane of the grid.
struct Planes {
    glm::dvec3 step;
    std::vector<DicomImages> frames;
};

/// Spreads the places of a segmentation's frames over even planes, from the first to the last.
Planes find_planes(const std::vector<DicomImages>& places, bool takes_as_even);

/// Throws if a frame lies beside its plane.
void check_aligned(const Planes& planes);

} // namespace isomarch::io
