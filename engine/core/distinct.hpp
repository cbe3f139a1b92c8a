#pragma once

#include <algorithm>
#include <vector>

namespace isomarch {

/// In ascending order, and each once.
template <typename T>
std::vector<T> distinct(std::vector<T> items) {
    std::ranges::sort(items);
    items.erase(std::ranges::unique(items).begin(), items.end());
    return items;
}

} // namespace isomarch
