#include "engine/core/regions.hpp"

#include "compute/base/pieces.hpp"
#include "engine/core/math.hpp"

#include <glm/common.hpp>

#include <algorithm>

namespace isomarch {

Region grown(const Region& region, int margin, const Grid& grid) {
    const glm::ivec3 origin = to_glm(region.origin);
    const glm::ivec3 size = to_glm(region.size);
    const glm::ivec3 before = glm::min(origin, margin);
    const glm::ivec3 after = glm::min(to_glm(grid.size) - origin - size, margin);
    return {to_array(origin - before), to_array(before + size + after)};
}

Region shifted(const Region& region, const Int3& offset) {
    return {to_array(to_glm(region.origin) + to_glm(offset)), region.size};
}

Region within(const Region& region, const Region& outer) {
    return shifted(region, to_array(-to_glm(outer.origin)));
}

std::vector<Region> divide(const Region& region, const Int3& most, int overlap) {
    std::vector<Region> boxes{region};
    for (int axis = 2; axis >= 0; --axis) {
        if (region.size[axis] <= most[axis])
            continue;
        const std::int64_t length = region.size[axis] - overlap;
        const auto count = pieces_covering<std::int64_t>(length, most[axis] - overlap);
        std::vector<Region> parts;
        for (Region box : boxes)
            for (std::int64_t part = 0; part < count; ++part) {
                const auto start = int(length * part / count);
                box.origin[axis] = region.origin[axis] + start;
                box.size[axis] = int(length * (part + 1) / count) - start + overlap;
                parts.push_back(box);
            }
        boxes = std::move(parts);
    }
    return boxes;
}

std::vector<Region> slabs_to_read(const VolumeInfo& info, std::uint64_t most_bytes) {
    const auto [width, height, depth] = info.grid.size;
    const std::uint64_t slices = most_bytes / (size_of(info.type) * width * height);
    return divide(whole(info.grid),
                  {width, height, int(std::clamp<std::uint64_t>(slices, 1, depth))});
}

void paste(std::span<const std::byte> samples, std::size_t sample_size, const Region& box,
           std::span<std::byte> target, const Int3& target_size) {
    const auto [x, y0, z0] = box.origin;
    const std::size_t row_size = box.size[0] * sample_size;
    const std::byte* row = samples.data();
    for (int z = z0; z < z0 + box.size[2]; ++z)
        for (int y = y0; y < y0 + box.size[1]; ++y, row += row_size) {
            const std::size_t first = (std::size_t(z) * target_size[1] + y) * target_size[0] + x;
            std::copy_n(row, row_size, &target[first * sample_size]);
        }
}

} // namespace isomarch
