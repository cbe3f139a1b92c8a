#pragma once

#include "compute/base/system/platform.hpp"

#include <span>
#include <vector>

namespace isomarch {

/// Reserves room in large pages, since faults on small ones can cost more than filling them.
template <typename T>
void reserve_large(std::vector<T>& vector, std::size_t count) {
    vector.reserve(count);
    platform::prefer_large_pages(vector.data(), count * sizeof(T));
}

template <typename T>
std::vector<T> large_copy_of(std::span<const T> items) {
    std::vector<T> copy;
    reserve_large(copy, items.size());
    copy.assign(items.begin(), items.end());
    return copy;
}

} // namespace isomarch
