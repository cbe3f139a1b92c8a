#pragma once

#include "engine/io/volume/common/source.hpp"

#include <map>

namespace isomarch::io {

/// Those of a NRRD header's `key:=value` lines that begin with "Segment".
using SegmentKeys = std::map<std::string, std::string>;

/// Opens what 3D Slicer saves as a segmentation, whose channels are layers, as one label map. A
/// later layer covers an earlier one, and a segment whose value is taken gets a new label. Given a
/// channel, it is that layer alone, with its own values. `open_layer` opens the array.
Source open_slicer_segments(const SegmentKeys& keys, int layer_count, const ReadOptions& options,
                            const std::function<Source(const ReadOptions&)>& open_layer);

} // namespace isomarch::io
