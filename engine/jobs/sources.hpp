#pragma once

#include "engine/core/volume_parts.hpp"

#include <isomarch/labels.hpp>
#include <isomarch/tiles.hpp>

// Steps that make one source of samples from another. Each box is worked out when it is read, to
// the very values that the step would give the whole volume.

namespace isomarch::jobs {

VolumeSource cropped(const VolumeSource& source, const Region& crop);
VolumeSource masked(const VolumeSource& source, LabelValue label);
VolumeSource blurred(const VolumeSource& source, double sigma, const Progress& progress = {});

/// Every `stride`-th sample along each axis, in its place in the world. Reads a slice at a time.
Volume read_every(const VolumeSource& source, const Int3& stride, const Progress& progress);

/// Slabs of about `most_bytes`, and at least one slice. It refers to `source` and `progress`.
VolumeParts slabs_of(const VolumeSource& source, std::uint64_t most_bytes,
                     const Progress& progress);

std::uint64_t byte_count(const VolumeInfo& info);

} // namespace isomarch::jobs
