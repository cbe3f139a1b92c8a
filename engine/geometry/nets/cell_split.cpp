#include "engine/geometry/nets/cell_split.hpp"

#include "engine/geometry/mesh/walls.hpp"

#include <algorithm>
#include <bit>
#include <tuple>

namespace isomarch::nets {
namespace {

/// For each set of corners, whether edges join them all.
constexpr auto hangs_together = [] {
    std::array<bool, 256> table{};
    for (unsigned set = 0; set < table.size(); ++set) {
        unsigned reached = set & (0 - set);
        for (int step = 0; step < 8; ++step)
            reached |=
                set & ((reached & 0x55) << 1 | (reached & 0xaa) >> 1 | (reached & 0x33) << 2 |
                       (reached & 0xcc) >> 2 | reached << 4 | reached >> 4);
        table[set] = reached == set;
    }
    return table;
}();

unsigned corners_of(const Corners& parts, std::uint32_t part) {
    unsigned set = 0;
    for (int corner = 0; corner < 8; ++corner)
        set |= unsigned(parts[corner] == part) << corner;
    return set;
}

} // namespace

bool is_plain(const Corners& parts) {
    for (unsigned left = 0xff; left != 0;) {
        const unsigned set = corners_of(parts, parts[std::countr_zero(left)]);
        if (!hangs_together[set] || !hangs_together[set ^ 0xff])
            return false;
        left &= ~set;
    }
    return true;
}

// A diagonal joins its ends. Samples of a part that touch only along an edge stay apart.
int diagonal_of(const Corners& parts, Face face) {
    const auto merit = [&](int diagonal) {
        const std::uint32_t from = parts[face.corner(diagonal, 0)];
        const bool has_equal_ends = from == parts[face.corner(1 - diagonal, 1)];
        const bool is_joined_anyway =
            from == parts[face.corner(1 - diagonal, 0)] || from == parts[face.corner(diagonal, 1)];
        const bool is_harmless = is_joined_anyway || from == background;
        return std::tuple(has_equal_ends && is_harmless, !has_equal_ends, ~from);
    };
    return merit(1) > merit(0) ? 1 : 0;
}

// The centre joins its part's corners, so it goes to one whose corners are joined already.
std::uint32_t centre_of(const Corners& parts) {
    return std::ranges::max(parts, {}, [&](std::uint32_t part) {
        const unsigned set = corners_of(parts, part);
        return std::tuple(hangs_together[set], std::popcount(set), ~part);
    });
}

// Halfway to the half's centroid.
glm::dvec3 offset_of_half(Face face, int diagonal, int half) {
    glm::dvec3 offset;
    offset[face.axis] = (face.side - 0.5) / 2;
    offset[(face.axis + 1) % 3] = (half_at_i(1, diagonal) == half ? 1.0 : -1.0) / 12;
    offset[(face.axis + 2) % 3] = (half_at_j(1) == half ? 1.0 : -1.0) / 12;
    return offset;
}

} // namespace isomarch::nets
