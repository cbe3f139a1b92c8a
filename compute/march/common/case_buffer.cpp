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
    std::array<uint, first_mirrored_case> triangle_counts{};
    std::array<std::array<uvec2, max_triangles_per_cell>, case_count> corner_addresses{};
};

/// What one of a cell's edges adds to the cell's address; see edge_table.glsl.
uint address_of(int edge) {
    constexpr std::array<uint, 3> plane_of_axis{0, 2, 1};
    const uint corner = edge_start(edge);
    const uint slot =
        plane_of_axis[edge_axis(edge)] * table_words + (corner >> 2) * table_width + (corner & 1);
    return slot << address_y_bits | (corner >> 1 & 1);
}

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
            packed.corner_addresses[number][triangle] = {
                address_of(edges[0]) | address_of(edges[1]) << 16, address_of(edges[2])};
            packed.cases[number][triangle / 2] |= nibbles << 12 * (triangle % 2);
        }
        packed.cases[number][3] = cell.crossed_edges | cell.triangle_count << 12;
        packed.triangle_counts[number % first_mirrored_case] = cell.triangle_count;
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
