#pragma once

#include "engine/io/volume/common/stack.hpp"
#include "engine/io/volume/dicom/image.hpp"

namespace isomarch::io {

/// How far each slice is along the way from the first, at 0, to the last, at 1.
std::vector<double> shares_of_way(const DicomImages& slices);

/// A number of even steps from the first share to the last that is as fine as they mostly are, and
/// if possible has a step end at each. Slices that are only missing count as steps.
int even_step_count(const std::vector<double>& shares);
bool fall_on_steps(const std::vector<double>& shares, double count);

/// Whether each slice lies where a grid from the first to the last puts it.
bool lie_evenly(const DicomImages& slices);

/// Interpolates between slices, each of which `parts` reads, to floats in even steps. Warns of
/// that.
Source resample_evenly(const DicomImages& slices, std::vector<Part> parts);

} // namespace isomarch::io
