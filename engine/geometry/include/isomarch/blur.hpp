#pragma once

#include <isomarch/progress.hpp>
#include <isomarch/volume.hpp>

namespace isomarch {

struct BlurOptions {
    Progress progress{};
};

/// A copy of the volume's values, blurred by a Gaussian of `sigma` samples along each axis.
/// Only finite samples within the grid are averaged, so borders do not fade; NaN and infinite
/// samples stay as they are and do not spread. Throws unless `sigma` is from 0 to 1000.
Volume blur(const Volume& volume, double sigma, const BlurOptions& options = {});

/// The type that `blur` returns: float32, or float64 for samples that a float cannot hold exactly.
SampleType blurred_type(SampleType type);

/// How many samples away the blur reads. A tile that is blurred with this many more on each side
/// gets the very values that the whole volume would.
int blur_halo(double sigma);

} // namespace isomarch
