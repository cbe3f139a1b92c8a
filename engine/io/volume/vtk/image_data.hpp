#pragma once

#include "engine/io/volume/common/source.hpp"

// What VTK's legacy and XML formats both describe.

namespace isomarch::io {

/// The points that "x0 x1 y0 y1 z0 z1" span.
Region parse_vtk_extent(std::string_view text);
/// The cells between some points. A flat grid has one layer of them.
Region cells_between(const Region& points);

struct VtkGrid {
    Region points{};
    Double3 spacing{1, 1, 1};
    Double3 origin{};
    /// A matrix, row by row.
    std::vector<double> directions{1, 0, 0, 0, 1, 0, 0, 0, 1};

    /// Of the points, or of the centres of the cells.
    Grid grid(bool per_cell) const;
};

struct VtkArray {
    std::string name;
    SampleType type;
    int components;
    bool per_cell = false;

    bool operator==(const VtkArray&) const = default;
};

struct VtkChannel {
    std::size_t array;
    int component;
};

/// Every component of every array is a channel.
VtkChannel choose_vtk_channel(const std::vector<VtkArray>& arrays, const ReadOptions& options);

} // namespace isomarch::io
