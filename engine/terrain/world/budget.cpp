#include "engine/terrain/world/budget.hpp"

#include "compute/base/fail.hpp"
#include "engine/terrain/world/workbench.hpp"

#include <algorithm>

namespace isomarch::terrain {

Budget::Budget(std::size_t all_bytes)
    : bytes(all_bytes),
      batch(std::clamp<std::size_t>(bytes / 8 / Workbench::bytes_per_chunk, 32, 256)),
      pages(std::clamp<std::size_t>(bytes / 5 / (samples_per_chunk * sizeof(float)), 150, 1000)) {
    if (bytes < std::size_t{64} << 20)
        fail(ErrorCode::invalid_argument,
             "a world's gpu_budget is in bytes, and {} is less than 64 MiB", bytes);
}

std::uint32_t Budget::room_for_meshes(std::size_t taken) const {
    constexpr std::size_t bytes_per_unit =
        room_unit.x * (march::vertex_bytes + sizeof(VertexMaterials)) +
        room_unit.y * march::triangle_bytes;
    const std::size_t for_commands_and_lists = (1 << 20) + bytes / 128;
    return std::uint32_t(std::min<std::size_t>(
        (bytes - taken - editing_bytes - for_commands_and_lists) / bytes_per_unit, 1 << 30));
}

} // namespace isomarch::terrain
