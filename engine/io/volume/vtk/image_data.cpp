#include "engine/io/volume/vtk/image_data.hpp"

#include "engine/io/files/text.hpp"

namespace isomarch::io {

Region parse_vtk_extent(std::string_view text) {
    const auto ends = parse_numbers<int>("an extent", text, 6);
    Region points;
    for (std::size_t axis = 0; axis < 3; ++axis) {
        points.origin[axis] = ends[2 * axis];
        points.size[axis] = axis_length(std::int64_t{ends[2 * axis + 1]} - ends[2 * axis] + 1);
    }
    return points;
}

Region cells_between(const Region& points) {
    Region cells = points;
    for (int& length : cells.size)
        length -= length > 1 ? 1 : 0;
    return cells;
}

Grid VtkGrid::grid(bool per_cell) const {
    Grid grid{(per_cell ? cells_between(points) : points).size};
    for (int row = 0; row < 3; ++row) {
        grid.to_world.rows[row][3] = origin[row];
        for (int axis = 0; axis < 3; ++axis) {
            const double step = directions[3 * row + axis] * spacing[axis];
            grid.to_world.rows[row][axis] = step;
            grid.to_world.rows[row][3] += step * (points.origin[axis] + (per_cell ? 0.5 : 0));
        }
    }
    return grid;
}

VtkChannel choose_vtk_channel(const std::vector<VtkArray>& arrays, const ReadOptions& options) {
    if (arrays.empty())
        fail(ErrorCode::bad_data, "it ends before any point or cell data");
    std::int64_t channels = 0;
    std::string listing = ":";
    for (const VtkArray& array : arrays) {
        listing += fmt::format("\n  {}{}: {}", channels, array.components > 1 ? " on" : "",
                               printable(array.name));
        channels += array.components;
    }
    VtkChannel channel{0, choose_channel(options, channels, listing)};
    while (channel.component >= arrays[channel.array].components)
        channel.component -= arrays[channel.array++].components;
    return channel;
}

} // namespace isomarch::io
