#pragma once

#include "engine/io/volume/common/layout.hpp"

namespace isomarch::io {

/// Pages in a row that hold planes in a row.
struct PageRun {
    Path file;
    std::uint64_t first_page = 0;
    std::uint64_t first_plane = 0;
    std::uint64_t count = 0;
};

/// What ImageJ, OME or tifffile say about a stack in its first page's description.
struct TiffDescription {
    /// How the planes are ordered; empty if the description does not say.
    std::vector<Axis> plane_axes{};
    /// Where they are, the later run counting; empty if they are just the file's pages.
    std::vector<PageRun> runs{};
    /// Spacing, units and scaling.
    VolumeInfo info{};
    /// Whether the step along z is a guess, though those along x and y are stated.
    bool lacks_depth = false;
};

/// What a file says outside its description.
struct TiffFacts {
    /// Pixels per unit along x and y.
    std::array<double, 2> resolution;
    /// The channels within a page.
    int pixel_channels;
    std::size_t pages;
};

/// For ImageJ's and tifffile's descriptions. Any other says nothing.
TiffDescription parse_tiff_description(std::string_view text, const TiffFacts& facts);

/// Our spelling of a unit of length.
std::string unit_name(std::string_view unit);
/// How many of `unit` make one `own`. NaN if they cannot be compared, so that the user is asked.
double in_unit(std::string_view own, const std::string& unit);

} // namespace isomarch::io
