#pragma once

#include "engine/io/volume/source.hpp"

// One function for each format, defined in the file of its name. Each reads only headers.

namespace isomarch::io {

Source open_nifti(const Path& path, const ReadOptions& options);
Source open_npy(const Path& path, const ReadOptions& options);

} // namespace isomarch::io
