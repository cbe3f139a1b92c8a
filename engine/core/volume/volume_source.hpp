#pragma once

#include <isomarch/tiles.hpp>

namespace isomarch {

/// Reads a box that the source's description vouches for; throws if the samples differ from it.
Volume read_box(const VolumeSource& source, const Region& box);

/// Reads all samples now.
VolumeSource in_memory(const VolumeSource& source);

} // namespace isomarch
