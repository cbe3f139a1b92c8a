#pragma once

#include "engine/io/volume/dicom/image.hpp"

namespace isomarch::io {

/// None unless the data set is a DICOM SEG.
std::optional<Segmentation> read_segmentation(DcmDataset& dataset);

/// Paints a SEG's frames into one label map: all its segments, or the one that `channel` picks.
Source open_segmentation(DicomImages frames, const ReadOptions& options);

} // namespace isomarch::io
