#pragma once

#include "engine/io/volume/tiff/description.hpp"

namespace isomarch::io {

/// One image of an OME data set.
struct OmeImage {
    SeriesInfo listed;
    TiffDescription stack;
};

/// The images that the description of the TIFF file at `path` tells of: at least one.
std::vector<OmeImage> parse_ome(std::string_view xml, const Path& path, int pixel_channels);

} // namespace isomarch::io
