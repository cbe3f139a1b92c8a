#pragma once

#include "engine/io/volume/layout.hpp"

namespace isomarch::io {

/// What ImageJ, OME or tifffile say about a stack in its first page's description.
struct TiffDescription {
    /// How the pages are ordered; empty if the description does not say.
    std::vector<Axis> page_axes{};
    /// Spacing, units and scaling.
    VolumeInfo info{};
};

/// `resolution` is in pixels per unit along x and y, and `pixel_channels` are those within a page.
TiffDescription parse_tiff_description(std::string_view text, std::array<double, 2> resolution,
                                       int pixel_channels);

} // namespace isomarch::io
