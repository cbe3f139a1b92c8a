#pragma once

#include "compute/base/platform.hpp"

#include <tbb/parallel_for.h>

#include <algorithm>
#include <vector>

namespace isomarch::cpu {

/// Sizes an empty vector. A plain resize would take every page fault on one thread, which costs
/// more than all the meshing.
template <typename T>
void allocate(std::vector<T>& vector, std::size_t count) {
    constexpr std::size_t piece = std::size_t{8} << 20;
    vector.reserve(count);
    auto* const memory = reinterpret_cast<std::byte*>(vector.data());
    const std::size_t size = count * sizeof(T);
    platform::prefer_large_pages(memory, size);
    tbb::parallel_for(std::size_t{0}, size, piece, [&](std::size_t first) {
        platform::map_pages_now(memory + first, std::min(piece, size - first));
    });
    vector.resize(count);
}

} // namespace isomarch::cpu
