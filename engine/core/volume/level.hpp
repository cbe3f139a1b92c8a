#pragma once

#include "compute/base/threshold.hpp"

#include <isomarch/volume.hpp>

namespace isomarch {

/// Whether a float holds every sample of the type exactly. Only such samples are meshed as stored.
bool fits_a_float(SampleType type);

/// Whether samples of the type can be NaN.
bool is_floating(SampleType type);

/// The exact threshold for samples that fit a float. Throws if the level is not finite.
Threshold threshold_for(const VolumeInfo& info, double level, Side inside);

/// For wider samples: floats in proportion to `value - level`, each on the side of zero that its
/// value is of the level, however close.
Volume relative_to_level(const Volume& volume, double level);

} // namespace isomarch
