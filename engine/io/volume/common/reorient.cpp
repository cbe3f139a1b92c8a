#include "engine/io/volume/common/reorient.hpp"

#include "engine/io/volume/common/array.hpp"

#include <cmath>

namespace isomarch::io {
namespace {

Int3 reversed(const Int3& v) {
    return {v[2], v[1], v[0]};
}

/// In the world too, so that each axis keeps its step and its start.
void exchange_x_and_z(Source& source) {
    source.info.space = Space::unknown;
    Grid& grid = source.info.grid;
    grid.size = reversed(grid.size);
    std::swap(grid.to_world.rows[0], grid.to_world.rows[2]);
    for (auto& row : grid.to_world.rows)
        std::swap(row[0], row[2]);
    source.read = [read = source.read, type = source.info.type](const Region& box) {
        const auto [x, y, z] = box.size;
        return gather(lay_out({{Role::z, z}, {Role::y, y}, {Role::x, x}}, type, {}), {{}, box.size},
                      read({reversed(box.origin), reversed(box.size)}));
    };
}

void set_spacing(Affine& affine, const Double3& spacing) {
    const Double3 stated = affine.spacing();
    for (int axis = 0; axis < 3; ++axis) {
        if (!std::isfinite(spacing[axis]) || spacing[axis] <= 0)
            fail(ErrorCode::invalid_argument,
                 "`ReadOptions::spacing` must be positive, not {} along {}", spacing[axis],
                 "xyz"[axis]);
        for (int row = 0; row < 3; ++row) {
            const double direction = std::isnormal(stated[axis])
                                         ? affine.rows[row][axis] / stated[axis]
                                         : double(row == axis);
            affine.rows[row][axis] = direction * spacing[axis];
        }
    }
}

/// The samples keep their numbers, and the first takes the place of the last.
void flip(Grid& grid, int axis) {
    for (auto& row : grid.to_world.rows) {
        row[3] += row[axis] * (grid.size[axis] - 1);
        row[axis] = 0 - row[axis]; // Unlike a minus sign, this makes no -0.
    }
}

} // namespace

Source reoriented(Source source, const ReadOptions& options) {
    if (options.axes == AxisOrder::xyz)
        exchange_x_and_z(source);
    if (options.spacing)
        set_spacing(source.info.grid.to_world, *options.spacing);
    for (int axis = 0; axis < 3; ++axis)
        if (options.flip[axis])
            flip(source.info.grid, axis);
    return source;
}

} // namespace isomarch::io
