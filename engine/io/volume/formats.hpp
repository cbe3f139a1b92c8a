#pragma once

#include "engine/io/volume/source.hpp"

namespace isomarch::io {

/// Picks the format of a file or folder, and opens it.
Source open_source(const Path& path, const ReadOptions& options);

// One function for each format, defined in the file of its name. Each reads only headers.
using Open = Source(const Path& path, const ReadOptions& options);
Open open_dicom, open_metaimage, open_mrc, open_nifti, open_npy, open_nrrd, open_png, open_raw,
    open_tiff, open_vtk;

} // namespace isomarch::io
