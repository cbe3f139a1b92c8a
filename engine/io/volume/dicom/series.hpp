#pragma once

#include "engine/io/volume/dicom/image.hpp"

namespace isomarch::io {

/// The images of one series: that which `options` choose in a folder, index or archive, or that of
/// which `path` is a slice.
DicomImages find_dicom_series(const Path& path, const ReadOptions& options,
                              std::vector<std::string>& warnings);

} // namespace isomarch::io
