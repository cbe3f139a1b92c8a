#pragma once

#include "engine/geometry/volume/label_parts.hpp"

#include <isomarch/extract_options.hpp>
#include <isomarch/labels.hpp>
#include <isomarch/tiles.hpp>

// Steps that make one source of samples from another. Each box is worked out when it is read, to
// the very values that the step would give the whole volume.

namespace isomarch::jobs {

VolumeSource cropped(const VolumeSource& source, const Region& crop);
/// NaN wherever `mask`, which has the same size, is 0.
VolumeSource within_mask(const VolumeSource& source, const VolumeSource& mask);
/// 1 at these labels and 0 elsewhere. Samples that are to be skipped stay NaN.
VolumeSource masked(const VolumeSource& source, const LabelSet& labels, Missing missing);
VolumeSource blurred(const VolumeSource& source, double sigma, const Progress& progress = {});

/// Every `stride`-th sample along each axis, in its place in the world. Reads a slice at a time.
Volume read_every(const VolumeSource& source, const Int3& stride, const Progress& progress);

/// Slabs of about `most_bytes`, and at least one slice. It refers to `source` and `progress`.
VolumeParts slabs_of(const VolumeSource& source, std::uint64_t most_bytes,
                     const Progress& progress);

/// The middle slice, which often tells enough to spare a pass over all.
Volume middle_slice(const VolumeSource& source);

/// None unless the source may be a segmentation. `parts` are those of the source.
std::vector<Label> labels_if_any(const VolumeSource& source, const VolumeParts& parts,
                                 FewValues few);

} // namespace isomarch::jobs
