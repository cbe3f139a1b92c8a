#include "engine/core/sample_box.hpp"

#include "engine/core/validate.hpp"

#include <algorithm>

namespace isomarch {

Region sample_box(const Grid& grid, const ExtractOptions& options) {
    Region box = options.region.value_or(Region{{}, grid.size});
    validate(box, grid);
    for (int axis = 0; options.cap && axis < 3; ++axis) {
        if (box.origin[axis] + box.size[axis] == grid.size[axis])
            ++box.size[axis];
        if (box.origin[axis] == 0) {
            --box.origin[axis];
            ++box.size[axis];
        }
    }
    return box;
}

bool has_cells(const Region& box) {
    return std::ranges::min(box.size) >= 2;
}

} // namespace isomarch
