#pragma once

#include <isomarch/error.hpp>
#include <isomarch/volume.hpp>

#include <cmath>
#include <initializer_list>
#include <iostream>
#include <stdexcept>
#include <string>
#include <type_traits>
#include <vector>

#define CHECK(...) check(static_cast<bool>(__VA_ARGS__), #__VA_ARGS__)

// Names in here hide any that Isomarch adds later.
namespace compat {

using namespace isomarch;

template <typename... Types>
constexpr bool can_move =
    ((std::is_nothrow_move_constructible_v<Types> && std::is_nothrow_move_assignable_v<Types>) &&
     ...);

inline void check(bool holds, const char* condition) {
    if (!holds)
        throw std::logic_error(std::string("does not hold: ") + condition);
}

inline bool is_near(double a, double b, double tolerance = 1e-3) {
    return std::abs(a - b) <= tolerance;
}

template <typename Call>
bool throws(ErrorCode code, Call call) {
    try {
        call();
        return false;
    } catch (const Error& error) {
        return error.code() == code;
    }
}

/// A block of `edge` cubed ones, in two layers of zeros. At 0.5 it has 6 * edge * edge vertices.
inline Volume block(int edge) {
    const int side = edge + 4;
    std::vector<float> samples(std::size_t(side) * side * side);
    for (int z = 2; z < edge + 2; ++z)
        for (int y = 2; y < edge + 2; ++y)
            for (int x = 2; x < edge + 2; ++x)
                samples[(z * side + y) * side + x] = 1;
    return {Grid{.size = {side, side, side}}, samples};
}

inline int run(std::initializer_list<void (*)()> parts) try {
    for (const auto part : parts)
        part();
    return 0;
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}

} // namespace compat
