#pragma once

namespace isomarch {

/// How many pieces of `piece` cover `length`, for integers or vectors of them.
template <typename T>
constexpr T pieces_covering(T length, T piece) {
    return (length + piece - T(1)) / piece;
}

} // namespace isomarch
