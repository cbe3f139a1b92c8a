#include "engine/cpu/missing.hpp"

#include "engine/core/math.hpp"
#include "engine/cpu/cell_word.hpp"

#include <bit>
#include <cmath>

namespace isomarch::cpu {
namespace {

/// The corners of a cap's cell that lie beyond the grid do not count.
bool has_missing_corner(const Volume& volume, glm::ivec3 cell) {
    for (int corner = 0; corner < 8; ++corner) {
        const Int3 sample = to_array(cell + corner_offset(corner));
        if (volume.grid().contains({sample, {1, 1, 1}}) && std::isnan(volume.value(sample)))
            return true;
    }
    return false;
}

} // namespace

void mark_skipped(const Signs& signs, std::span<const RowTally> starts, Rows rows,
                  const Volume& volume, std::span<Triangle> triangles) {
    for (std::size_t row = rows.first; row < rows.end; ++row) {
        const glm::ivec3 origin = to_glm(signs.box().origin) + to_glm(signs.start_of(row));
        std::size_t next = starts[row].triangles;
        for (int word = 0; next < starts[row + 1].triangles; ++word) {
            const CellWord cells(signs, row, word);
            for (Word cut = cells.cut(); cut != 0; cut &= cut - 1) {
                const int bit = std::countr_zero(cut);
                const int count = case_table()[cells.case_of(bit)].triangle_count;
                if (has_missing_corner(volume, origin + glm::ivec3(word * word_length + bit, 0, 0)))
                    std::ranges::fill(triangles.subspan(next, count), skipped_triangle);
                next += count;
            }
        }
    }
}

} // namespace isomarch::cpu
