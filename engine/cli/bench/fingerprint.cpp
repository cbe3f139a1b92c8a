#include "engine/cli/bench/fingerprint.hpp"

#include "engine/extract/surface_state.hpp"

#include <tbb/blocked_range.h>
#include <tbb/parallel_reduce.h>

#include <bit>
#include <functional>

namespace isomarch::bench {
namespace {

std::uint32_t hash_of(const Triangle& triangle, std::span<const GridVertex> vertices) {
    using Words = std::array<std::uint32_t, sizeof(GridVertex) / sizeof(std::uint32_t)>;
    std::uint32_t hash = 1;
    for (const std::uint32_t corner : triangle)
        for (const std::uint32_t word : std::bit_cast<Words>(vertices[corner])) {
            hash = (hash ^ word) * 0x9e3779b1U;
            hash ^= hash >> 15;
        }
    return hash;
}

} // namespace

std::uint32_t fingerprint(const Surface& surface) {
    auto& state = detail::Access::state(surface);
    state.reports.wait();
    const MeshCopy copy = state.copy_mesh();
    const auto vertices = copy.vertices();
    const auto triangles = copy.triangles();
    return tbb::parallel_reduce(
        tbb::blocked_range(triangles.begin(), triangles.end()), std::uint32_t{0},
        [&](const auto& some, std::uint32_t sum) {
            for (const Triangle& triangle : some)
                sum += hash_of(triangle, vertices);
            return sum;
        },
        std::plus{});
}

} // namespace isomarch::bench
