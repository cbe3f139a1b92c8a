#include "engine/cpu/count.hpp"

#include "compute/base/fail.hpp"
#include "engine/cpu/cell_word.hpp"
#include "engine/cpu/vectorised.hpp"

#include <bit>
#include <limits>
#include <utility>

namespace isomarch::cpu {
namespace {

constexpr std::uint64_t too_many = std::numeric_limits<std::uint32_t>::max();

/// A cell can hold several loops only with an ambiguous face, or with two opposite corners that are
/// each cut off alone.
Word may_hold_several_loops(const CellWord& cells) {
    const auto is_ambiguous = [&](int corner, int u, int v) {
        return cells.differ(corner, corner + u) & cells.differ(corner, corner + v) &
               cells.differ(corner + u, corner + u + v);
    };
    const auto is_alone = [&](int corner) {
        return cells.differ(corner, corner ^ 1) & cells.differ(corner, corner ^ 2) &
               cells.differ(corner, corner ^ 4);
    };
    Word doubtful = is_ambiguous(0, 1, 2) | is_ambiguous(4, 1, 2) | is_ambiguous(0, 1, 4) |
                    is_ambiguous(2, 1, 4) | is_ambiguous(0, 2, 4) | is_ambiguous(1, 2, 4);
    for (int corner = 0; corner < 4; ++corner)
        doubtful |= is_alone(corner) & is_alone(7 - corner);
    return doubtful & cells.cut();
}

int count_triangles(const CellWord& cells, const CaseTable& table) {
    if (cells.cut() == 0)
        return 0;
    // One loop has two triangles fewer than it has vertices.
    Word doubtful = may_hold_several_loops(cells);
    const Word plain = cells.cut() & ~doubtful;
    int triangles = -2 * std::popcount(plain);
    for (int edge = 0; edge < edges_per_cell; ++edge)
        triangles += std::popcount(cells.crossed(edge) & plain);
    for (; doubtful != 0; doubtful &= doubtful - 1)
        triangles += table[cells.case_of(std::countr_zero(doubtful))].triangle_count;
    return triangles;
}

RowTally count_row(const Signs& signs, std::size_t row, const CaseTable& table) {
    const Int3 start = signs.start_of(row);
    const auto goes_on = [&](int axis) { return start[axis] + 1 < signs.box().size[axis]; };
    RowTally tally;
    for (int axis = 0; axis < 3; ++axis)
        for (int word = 0; goes_on(axis) && word < signs.words_per_row(); ++word)
            tally.vertices[axis] += std::popcount(signs.crossed_edges(row, word, axis));

    std::uint64_t triangles = 0;
    for (int word = 0; goes_on(1) && goes_on(2) && word < signs.words_per_row(); ++word)
        triangles += count_triangles({signs, row, word}, table);
    tally.triangles = std::uint32_t(std::min(triangles, too_many));
    return tally;
}

} // namespace

void count(const Signs& signs, Rows rows, std::span<RowTally> tallies) {
    const CaseTable& table = case_table();
    vectorised([&] {
        for (std::size_t row = rows.first; row < rows.end; ++row)
            tallies[row] = count_row(signs, row, table);
    });
}

void prefix_sum(std::span<RowTally> tallies) {
    std::uint64_t vertices = 0;
    std::uint64_t triangles = 0;
    for (RowTally& tally : tallies) {
        for (std::uint32_t& along_axis : tally.vertices)
            vertices += std::exchange(along_axis, std::uint32_t(vertices));
        triangles += std::exchange(tally.triangles, std::uint32_t(triangles));
    }
    if (std::max(vertices, triangles) >= too_many)
        fail(ErrorCode::too_large,
             "{} vertices and {} triangles are too many for one mesh; extract it in regions",
             vertices, triangles);
}

} // namespace isomarch::cpu
