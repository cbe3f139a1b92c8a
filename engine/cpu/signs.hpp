#pragma once

#include <isomarch/extract_options.hpp>

#include <algorithm>
#include <cstdint>
#include <vector>

namespace isomarch::cpu {

/// A bit for each of 64 samples along x, or for the edges or cells that start at them.
using Word = std::uint64_t;
inline constexpr int word_length = 64;

constexpr Word low_bits(std::int64_t count) {
    return count >= word_length ? ~Word{0} : (Word{1} << std::max<std::int64_t>(count, 0)) - 1;
}

/// A row is a box's samples along x. Rows are numbered with y running fastest.
struct Rows {
    std::size_t first = 0;
    std::size_t end = 0;
};

/// Which samples of a box are inside. All later passes find the surface in these bits.
class Signs {
public:
    /// The box may reach beyond the grid, where all is outside. Nothing is inside at first.
    explicit Signs(const Region& box);

    /// Reads the samples of some rows. Threads may do this at once for different rows.
    void classify(const Volume& volume, const ExtractOptions& options, Rows rows);

    const Region& box() const { return box_; }
    std::size_t row_count() const { return std::size_t(box_.size[1]) * box_.size[2]; }
    int words_per_row() const { return words_per_row_; }

    /// Where in the box a row starts.
    Int3 start_of(std::size_t row) const {
        return {0, int(row % box_.size[1]), int(row / box_.size[1])};
    }

    /// The row of a corner of the cells that start in `row`.
    std::size_t row_of_corner(std::size_t row, int corner) const {
        return row + (corner >> 1 & 1) + std::size_t(corner >> 2) * box_.size[1];
    }

    /// That corner of a word's cells. Bits beyond the end of the row mean nothing.
    Word corner(std::size_t row, int word, int corner) const {
        const Word* const words = &words_[row_of_corner(row, corner) * words_per_row_ + word];
        return corner % 2 == 0 ? words[0] : words[0] >> 1 | words[1] << (word_length - 1);
    }

    /// The bits of a word whose samples are still in the box when moved by `reach` along x.
    Word in_box(int word, int reach) const {
        return low_bits(box_.size[0] - reach - std::int64_t{word} * word_length);
    }

    /// The crossed edges that run along `axis` from a word's samples. The box must go on that way.
    Word crossed_edges(std::size_t row, int word, int axis) const {
        const Word crossed = corner(row, word, 0) ^ corner(row, word, 1 << axis);
        return axis == 0 ? crossed & in_box(word, 1) : crossed;
    }

private:
    Region box_;
    int words_per_row_;
    std::vector<Word> words_;
};

} // namespace isomarch::cpu
