#include "compute/base/free_list.hpp"
#include "tests/support/catch.hpp"

namespace isomarch::test {
namespace {

constexpr std::uint32_t no_room = UINT32_MAX;

std::uint32_t first_of(const std::optional<Room>& room) {
    return room ? room->first : no_room;
}

} // namespace

TEST_CASE("a free list cuts from the smallest room that is large enough") {
    FreeList rooms;
    rooms.add({0, 10});
    rooms.add({20, 3});
    rooms.add({30, 6});
    CHECK(first_of(rooms.take(4)) == 30);
    CHECK(first_of(rooms.take(2)) == 34);
    CHECK(first_of(rooms.take(11)) == no_room);
}

TEST_CASE("a free list merges a room with both of its neighbours") {
    FreeList rooms;
    rooms.add({0, 4});
    rooms.add({8, 4});
    CHECK(first_of(rooms.take(12)) == no_room);
    rooms.add({4, 4});
    CHECK(first_of(rooms.take(12)) == 0);
    CHECK(first_of(rooms.take(1)) == no_room);
}

TEST_CASE("a free list passes over rooms that start at the limit or later") {
    FreeList rooms;
    rooms.add({5, 10});
    rooms.add({20, 4});
    CHECK(first_of(rooms.take(4, 5)) == no_room);
    CHECK(first_of(rooms.take(4, 20)) == 5);
    CHECK(first_of(rooms.take(4, 21)) == 20);
}

} // namespace isomarch::test
