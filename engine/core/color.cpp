#include <isomarch/color.hpp>

#include "compute/base/fail.hpp"
#include "engine/core/color_bytes.hpp"

#include <algorithm>
#include <cmath>
#include <span>
#include <utility>

namespace isomarch {
namespace {

using Codes = std::span<const std::uint32_t>;

// Even steps of Smith and van der Walt's viridis (CC0), and of Moreland's cool to warm (2009).
constexpr auto viridis_codes = std::to_array<std::uint32_t>(
    {0x440154, 0x470d60, 0x48186a, 0x482374, 0x472d7b, 0x453681, 0x424086, 0x3f4989, 0x3b528b,
     0x375a8d, 0x33638d, 0x2f6a8e, 0x2c728e, 0x297a8e, 0x26818e, 0x23898e, 0x21908c, 0x1f988b,
     0x1f9f88, 0x21a685, 0x28ae80, 0x31b57b, 0x3ebc74, 0x4cc26c, 0x5dc963, 0x6ece58, 0x82d34c,
     0x96d83f, 0xabdc32, 0xc0df24, 0xd5e21a, 0xeae51a, 0xfde725});
constexpr auto coolwarm_codes = std::to_array<std::uint32_t>(
    {0x3b4cc0, 0x445acc, 0x4d68d7, 0x5775e1, 0x6282ea, 0x6c8ef1, 0x779af7, 0x82a5fb, 0x8db0fe,
     0x98b9ff, 0xa3c2fe, 0xaec9fc, 0xb8d0f9, 0xc2d5f4, 0xccd9ee, 0xd5dbe6, 0xdddddd, 0xe5d8d1,
     0xecd3c5, 0xf1ccb9, 0xf4c4ad, 0xf7bba0, 0xf7b194, 0xf7a687, 0xf49a7b, 0xf18d6f, 0xec7f63,
     0xe57058, 0xde604d, 0xd55042, 0xcb3e38, 0xc0282f, 0xb40426});
constexpr auto grey_codes = std::to_array<std::uint32_t>({0x000000, 0xffffff});

Codes codes_of(Colormap colormap) {
    switch (colormap) {
    case Colormap::coolwarm: return coolwarm_codes;
    case Colormap::grey: return grey_codes;
    case Colormap::viridis: break;
    }
    return viridis_codes;
}

std::vector<ColorStop> spread(Codes codes, double low, double high) {
    std::vector<ColorStop> stops;
    for (const std::uint32_t code : codes)
        stops.push_back({std::lerp(low, high, double(stops.size()) / double(codes.size() - 1)),
                         from_bytes(bytes_of_code(code))});
    return stops;
}

} // namespace

std::string_view name(Colormap colormap) {
    switch (colormap) {
    case Colormap::coolwarm: return "coolwarm";
    case Colormap::grey: return "grey";
    case Colormap::viridis: break;
    }
    return "viridis";
}

ColorScale::ColorScale(Colormap colormap, double low, double high)
    : ColorScale(spread(codes_of(colormap), low, high)) {}

ColorScale::ColorScale(std::vector<ColorStop> stops) : stops_(std::move(stops)) {
    const auto is_finite = [](const ColorStop& stop) {
        return std::isfinite(stop.value + stop.color[0] + stop.color[1] + stop.color[2]);
    };
    if (stops_.empty() || !std::ranges::all_of(stops_, is_finite))
        fail(ErrorCode::invalid_argument, "a colour scale needs stops, and all of them finite");
    std::ranges::stable_sort(stops_, {}, &ColorStop::value);
}

Float3 ColorScale::color_of(double value) const {
    if (std::isnan(value))
        return neutral_color;
    const auto above = std::ranges::upper_bound(stops_, value, {}, &ColorStop::value);
    if (above == stops_.begin())
        return above->color;
    const ColorStop& below = above[-1];
    Float3 color = below.color;
    for (int channel = 0; channel < 3 && above != stops_.end(); ++channel)
        color[channel] = std::lerp(color[channel], above->color[channel],
                                   float((value - below.value) / (above->value - below.value)));
    return color;
}

} // namespace isomarch
