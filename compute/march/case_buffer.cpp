#include "compute/march/case_buffer.hpp"

#include "compute/base/case_table.hpp"

#include <algorithm>

namespace isomarch::march {
namespace {

using PackedCase = std::array<std::uint32_t, 4>;

PackedCase pack(const CellCase& cell, bool mirrored) {
    PackedCase packed{};
    for (int triangle = 0; triangle < cell.triangle_count; ++triangle) {
        auto edges = cell.triangles[triangle];
        if (mirrored)
            std::ranges::reverse(edges);
        packed[triangle / 2] |= (edges[0] | edges[1] << 4 | edges[2] << 8) << 12 * (triangle % 2);
    }
    packed[3] = cell.crossed_edges | cell.triangle_count << 12;
    return packed;
}

} // namespace

gl::BufferRange case_buffer(gl::Device& device) {
    const auto make = [&] {
        std::vector<PackedCase> packed;
        for (const bool mirrored : {false, true})
            for (const CellCase& cell : case_table())
                packed.push_back(pack(cell, mirrored));
        const auto bytes = std::as_bytes(std::span(packed));
        gl::Buffer buffer(device, "case table", bytes.size(), gl::BufferUse::upload);
        buffer.write(bytes);
        return buffer;
    };
    return device.shared("case table", make).whole();
}

} // namespace isomarch::march
