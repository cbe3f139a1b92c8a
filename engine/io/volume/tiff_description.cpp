#include "engine/io/volume/tiff_description.hpp"

#include "engine/io/files/text.hpp"

#include <algorithm>

namespace isomarch::io {
namespace {

/// What lies between `opening` and the next `closing`.
std::string_view between(std::string_view text, std::string_view opening, char closing) {
    const std::size_t start = text.find(opening);
    if (start == std::string_view::npos)
        return {};
    text.remove_prefix(start + opening.size());
    return trim(text.substr(0, text.find(closing)));
}

template <typename T>
T number_or(T fallback, std::string_view key, std::string_view value) {
    return value.empty() ? fallback : parse_number<T>(key, value);
}

std::string unit_name(std::string_view unit) {
    for (const std::string_view micrometre :
         {"micron", "microns", "\\u00B5m", "\xC2\xB5m", "\xB5m"})
        if (unit == micrometre)
            return "um";
    return printable(unit);
}

TiffDescription parse_imagej(std::string_view text, std::array<double, 2> resolution) {
    const auto value = [&](std::string_view key) {
        return between(text, fmt::format("\n{}=", key), '\n');
    };
    const auto number = [&](std::string_view key, auto fallback) {
        return number_or(fallback, key, value(key));
    };
    const int channels = axis_length(number("channels", 1));
    const int frames = axis_length(number("frames", 1));
    TiffDescription stack;
    if (!value("images").empty())
        stack.page_axes = {{Role::channel, channels},
                           {Role::z, number("slices", number("images", 1) / channels / frames)},
                           {Role::frame, frames}};
    stack.info.grid.to_world =
        Affine::from_spacing({1 / resolution[0], 1 / resolution[1], number("spacing", 1.0)});
    stack.info.units = unit_name(value("unit"));
    if (value("cf") == "0") { // A straight line, which is how ImageJ stores signed samples.
        stack.info.intercept = number("c0", 0.0);
        stack.info.slope = number("c1", 1.0);
    }
    return stack;
}

TiffDescription parse_ome(std::string_view pixels, int pixel_channels) {
    const auto value = [&](std::string_view key) {
        return between(pixels, fmt::format(" {}=\"", key), '"');
    };
    const auto number = [&](std::string_view key, auto one) {
        return number_or(one, key, value(key));
    };
    TiffDescription stack;
    for (const char letter : value("DimensionOrder")) {
        if (letter == 'Z')
            stack.page_axes.push_back({Role::z, number("SizeZ", 1)});
        else if (letter == 'C')
            stack.page_axes.push_back(
                {Role::channel, number("SizeC", pixel_channels) / pixel_channels});
        else if (letter == 'T')
            stack.page_axes.push_back({Role::frame, number("SizeT", 1)});
    }
    stack.info.grid.to_world = Affine::from_spacing(
        {number("PhysicalSizeX", 1.0), number("PhysicalSizeY", 1.0), number("PhysicalSizeZ", 1.0)});
    if (!value("PhysicalSizeX").empty()) {
        const std::string_view unit = value("PhysicalSizeXUnit");
        stack.info.units = unit.empty() ? "um" : unit_name(unit);
    }
    return stack;
}

/// A NumPy shape, whose last axes lie within a page.
TiffDescription parse_shape(std::string_view shape, int pixel_channels) {
    auto lengths = split(shape, ", ");
    std::erase(lengths, "1");
    lengths.resize(lengths.size() -
                   std::min<std::size_t>(lengths.size(), pixel_channels > 1 ? 3 : 2));
    TiffDescription stack;
    if (lengths.size() > 1)
        for (; !lengths.empty(); lengths.pop_back())
            stack.page_axes.push_back({stack.page_axes.empty() ? Role::z : Role::frame,
                                       parse_number<int>("its shape", lengths.back())});
    return stack;
}

} // namespace

TiffDescription parse_tiff_description(std::string_view text, std::array<double, 2> resolution,
                                       int pixel_channels) {
    if (text.starts_with("ImageJ="))
        return parse_imagej(text, resolution);
    if (const auto pixels = between(text, "<Pixels ", '>'); !pixels.empty())
        return parse_ome(fmt::format(" {}", pixels), pixel_channels);
    return parse_shape(between(text, "{\"shape\": [", ']'), pixel_channels);
}

} // namespace isomarch::io
