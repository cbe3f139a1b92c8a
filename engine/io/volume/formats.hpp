#pragma once

#include "engine/io/volume/common/source.hpp"

namespace isomarch::io {

/// Picks the format of a file or folder, and opens it.
Source open_source(const Path& path, const ReadOptions& options);

// One function for each format. Each reads little more than headers.
using Open = Source(const Path& path, const ReadOptions& options);
Open open_cube, open_dicom, open_metaimage, open_mgh, open_mrc, open_nifti, open_npy, open_nrrd,
    open_png, open_raw, open_tiff, open_vti, open_vtk;

/// If the first of some TIFF files is part of an OME data set of several files, one file of each
/// such set. Otherwise none.
std::vector<Path> ome_sets_among(const std::vector<Path>& files);

/// Says that `what` needs the build option ISOMARCH_WITH_<option>.
[[noreturn]] void refuse_left_out(std::string_view option, std::string_view what);

/// How the message begins for a file of no known format.
inline constexpr std::string_view unknown_ending = "its ending is not that of a known format";

} // namespace isomarch::io
