#pragma once

#include "compute/base/large_vector.hpp"

#include <tbb/parallel_for.h>

#include <algorithm>
#include <atomic>
#include <mutex>
#include <span>
#include <thread>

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

/// A vector that threads fill from front to back. Only one at a time can have it zeroed, so they
/// take turns at that a little ahead of the work, and seldom wait for it.
template <typename T>
class Growing {
public:
    explicit Growing(std::size_t count) : count_(count) {
        reserve_mapped(items_, count);
        first_ = items_.data();
    }

    /// The items up to `end`.
    std::span<T> reach(std::size_t end) {
        constexpr std::size_t lead = (std::size_t{4} << 20) / sizeof(T);
        const std::size_t wanted = std::min(end + lead, count_);
        while (ready_ < wanted) {
            if (const std::unique_lock lock(mutex_, std::try_to_lock); lock) {
                items_.resize(std::max(wanted, items_.size()));
                ready_ = items_.size();
            } else if (ready_ >= end) {
                break;
            } else {
                std::this_thread::yield();
            }
        }
        return {first_, end};
    }

    std::vector<T> take() { return std::move(items_); }

private:
    std::vector<T> items_;
    T* first_ = nullptr;
    std::size_t count_;
    std::atomic<std::size_t> ready_ = 0;
    std::mutex mutex_;
};

} // namespace isomarch::cpu
