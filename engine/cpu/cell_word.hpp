#pragma once

#include "compute/base/case_table.hpp"
#include "engine/cpu/signs.hpp"

#include <array>

namespace isomarch::cpu {

/// The 64 cells that start at a word's samples, worked on all at once.
class CellWord {
public:
    /// The box must go on beyond the row, along y and along z.
    CellWord(const Signs& signs, std::size_t row, int word) {
        for (int corner = 0; corner < 8; ++corner) {
            corners_[corner] = signs.corner(row, word, corner);
            cut_ |= corners_[corner] ^ corners_[0];
        }
        cut_ &= signs.in_box(word, 1);
    }

    /// The cells that the surface passes through.
    Word cut() const { return cut_; }

    /// The cells in which two corners lie on different sides.
    Word differ(int a, int b) const { return corners_[a] ^ corners_[b]; }

    Word crossed(int edge) const { return differ(edge_start(edge), edge_end(edge)); }

    int case_of(int cell) const {
        Word inside = 0;
        for (int corner = 0; corner < 8; ++corner)
            inside |= (corners_[corner] >> cell & 1) << corner;
        return int(inside);
    }

private:
    std::array<Word, 8> corners_{};
    Word cut_ = 0;
};

} // namespace isomarch::cpu
