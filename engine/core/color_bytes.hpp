#pragma once

#include <isomarch/grid.hpp>

#include <cmath>

namespace isomarch {

/// sRGB, as files hold it.
using ColorBytes = std::array<std::uint8_t, 3>;

/// From 0xRRGGBB.
constexpr ColorBytes bytes_of_code(std::uint32_t code) {
    return {std::uint8_t(code >> 16), std::uint8_t(code >> 8), std::uint8_t(code)};
}

inline Float3 from_bytes(const ColorBytes& bytes) {
    return {float(bytes[0]) / 255, float(bytes[1]) / 255, float(bytes[2]) / 255};
}

inline ColorBytes to_color_bytes(const Float3& color) {
    const auto byte = [](float channel) {
        return std::uint8_t(std::lround(255 * std::fmin(std::fmax(channel, 0.0F), 1.0F)));
    };
    return {byte(color[0]), byte(color[1]), byte(color[2])};
}

} // namespace isomarch
