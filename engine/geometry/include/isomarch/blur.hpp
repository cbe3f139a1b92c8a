#pragma once

#include <isomarch/progress.hpp>
#include <isomarch/volume.hpp>

namespace isomarch {

struct BlurOptions {
    Progress progress{};
};

/// A float32 copy of the volume's values, blurred by a Gaussian of `sigma` samples along each axis.
/// Only finite samples within the grid are averaged, so borders do not fade; NaN and infinite
/// samples stay as they are and do not spread. Throws unless `sigma` is from 0 to 1000.
Volume blur(const Volume& volume, double sigma, const BlurOptions& options = {});

/// How many samples away the blur reads. A tile that is blurred with this many more on each side
/// gets the very values that the whole volume would.
int blur_halo(double sigma);

} // namespace isomarch
