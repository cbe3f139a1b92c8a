#pragma once

#include "engine/io/volume/dicom/image.hpp"

namespace isomarch::io {

Segmentation read_segmentation(DcmDataset& dataset);

/// Paints a SEG's frames into one label map: all its segments, or those that `options` pick.
Source open_segmentation(DicomImages frames, const ReadOptions& options);

} // namespace isomarch::io
