#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <utility>

namespace isomarch {

/// A stretch of some pool, in that pool's units.
struct Room {
    std::uint32_t first = 0;
    std::uint32_t size = 0;
};

/// The rooms that nothing uses. Neighbours merge.
class FreeList {
public:
    void add(Room room);
    /// Cuts a room from the smallest that is large enough and starts before `limit`.
    std::optional<Room> take(std::uint32_t size, std::uint32_t limit = UINT32_MAX);

private:
    void remove(Room room);

    std::map<std::uint32_t, std::uint32_t> size_by_first_;
    std::set<std::pair<std::uint32_t, std::uint32_t>> size_then_first_;
};

} // namespace isomarch
