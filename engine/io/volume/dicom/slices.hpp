#pragma once

#include "engine/io/volume/dicom/image.hpp"

namespace isomarch::io {

/// The images at each height along the first one's normal, from the lowest height, and each in the
/// order of time. Without positions, each image has a place of its own.
std::vector<DicomImages> sort_into_places(DicomImages images);

DicomImages first_of_each(const std::vector<DicomImages>& places);

/// One image for each place that has the time point which `options` choose.
DicomImages keep_one_time_point(DicomImages images, const ReadOptions& options,
                                std::vector<std::string>& warnings);

/// From one slice to the next, if they were even. Under gantry tilt this is not along the normal,
/// which shears the grid.
glm::dvec3 mean_step(const DicomImages& slices);

/// Of a grid that begins with this slice.
Affine slices_to_world(const DicomImage& first, const glm::dvec3& step);

} // namespace isomarch::io
