#pragma once

#include "compute/base/large_vector.hpp"

#include <tbb/parallel_for.h>

#include <algorithm>
#include <mutex>
#include <span>

namespace isomarch::cpu {

/// Gives an empty vector its room. A plain resize would take every page fault on one thread, which
/// costs more than all the meshing.
template <typename T>
void reserve_mapped(std::vector<T>& vector, std::size_t count) {
    constexpr std::size_t piece = std::size_t{2} << 20;
    reserve_large(vector, count);
    auto* const memory = reinterpret_cast<std::byte*>(vector.data());
    const std::size_t size = count * sizeof(T);
    tbb::parallel_for(std::size_t{0}, size, piece, [&](std::size_t first) {
        platform::map_pages_now(memory + first, std::min(piece, size - first));
    });
}

template <typename T>
void allocate(std::vector<T>& vector, std::size_t count) {
    reserve_mapped(vector, count);
    vector.resize(count);
}

/// A vector that threads fill from front to back. Only one at a time can have it zeroed, so each
/// does that as far as it needs, while the others work.
template <typename T>
class Growing {
public:
    explicit Growing(std::size_t count) { reserve_mapped(items_, count); }

    /// The items up to `end` at least.
    std::span<T> reach(std::size_t end) {
        const std::scoped_lock lock(mutex_);
        if (items_.size() < end)
            items_.resize(end);
        return items_;
    }

    std::vector<T> take() { return std::move(items_); }

private:
    std::vector<T> items_;
    std::mutex mutex_;
};

} // namespace isomarch::cpu
