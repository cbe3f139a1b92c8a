#include "compute/march/common/case_buffer.hpp"

#include "compute/base/case_table.hpp"
#include "compute/gpu/device.hpp"
#include "compute/march/common/layout.hpp"

#include <algorithm>

namespace isomarch::march {
namespace {

/// The block Cases of cases.glsl.
struct PackedCases {
    std::array<std::array<uint, 4>, case_count> cases{};
    std::array<std::array<uint, 8>, case_count> triangles{};
};

/// Exchanges x and y in the numbering of the corners.
uint transposed(uint corners) {
    return (corners & 0b10011001) | (corners & 0b00100010) << 1 | (corners & 0b01000100) >> 1;
}

PackedCases pack_cases() {
    PackedCases packed;
    for (uint number = 0; number < case_count; ++number) {
        const CellCase& cell = case_table()[transposed(number % first_mirrored_case)];
        for (int triangle = 0; triangle < cell.triangle_count; ++triangle) {
            auto edges = cell.triangles[triangle];
            if (number >= first_mirrored_case)
                std::ranges::reverse(edges);
            const uint nibbles = edges[0] | edges[1] << 4 | edges[2] << 8;
            packed.triangles[number][triangle] = nibbles;
            packed.cases[number][triangle / 2] |= nibbles << 12 * (triangle % 2);
        }
        packed.cases[number][3] = cell.crossed_edges | cell.triangle_count << 12;
    }
    return packed;
}

} // namespace

gpu::BufferRange case_buffer(gpu::Device& device) {
    const auto make = [&] {
        const PackedCases packed = pack_cases();
        const auto bytes = gpu::bytes_of(packed);
        gpu::Buffer buffer(device, "case table", bytes.size());
        buffer.write(bytes);
        return buffer;
    };
    return device.shared("case table", make).whole();
}

} // namespace isomarch::march
