#include "compute/base/free_list.hpp"

#include <algorithm>
#include <iterator>

namespace isomarch {

void FreeList::add(Room room) {
    if (room.size == 0)
        return;
    if (const auto next = size_by_first_.find(room.first + room.size);
        next != size_by_first_.end()) {
        room.size += next->second;
        remove({next->first, next->second});
    }
    if (const auto later = size_by_first_.lower_bound(room.first);
        later != size_by_first_.begin()) {
        const auto [first, size] = *std::prev(later);
        if (first + size == room.first) {
            room = {first, size + room.size};
            remove({first, size});
        }
    }
    size_by_first_.emplace(room.first, room.size);
    size_then_first_.emplace(room.size, room.first);
}

std::optional<Room> FreeList::take(std::uint32_t size, std::uint32_t limit) {
    const auto best = std::find_if(size_then_first_.lower_bound({size, 0}), size_then_first_.end(),
                                   [&](const auto& room) { return room.second < limit; });
    if (best == size_then_first_.end())
        return std::nullopt;
    const Room whole{best->second, best->first};
    remove(whole);
    add({whole.first + size, whole.size - size});
    return Room{whole.first, size};
}

void FreeList::remove(Room room) {
    size_by_first_.erase(room.first);
    size_then_first_.erase({room.size, room.first});
}

} // namespace isomarch
