#include "engine/io/volume/tiff_description.hpp"

#include "engine/io/files/text.hpp"

#include <algorithm>
#include <cmath>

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

/// How many of `unit` make one `own`, which is what an axis states if it has another unit.
double in_unit(std::string_view own, const std::string& unit) {
    const std::string name = unit_name(own);
    if (name.empty() || name == unit)
        return 1;
    const auto nanometres = [](std::string_view length) {
        return look_up<double>(length,
                               {{"nm", 1}, {"um", 1e3}, {"mm", 1e6}, {"cm", 1e7}, {"m", 1e9}});
    };
    // Axes that cannot be compared have no spacing, so the user is asked for one.
    return nanometres(name).value_or(NAN) / nanometres(unit).value_or(NAN);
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
    const std::string& unit = stack.info.units = unit_name(value("unit"));
    stack.info.grid.to_world =
        Affine::from_spacing({1 / resolution[0], in_unit(value("yunit"), unit) / resolution[1],
                              in_unit(value("zunit"), unit) * number("spacing", 1.0)});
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
    Double3 spacing{1, 1, 1};
    for (int axis = 0; axis < 3; ++axis)
        if (const std::string key = fmt::format("PhysicalSize{}", "XYZ"[axis]);
            !value(key).empty()) {
            const std::string_view stated = value(key + "Unit");
            const std::string_view unit = stated.empty() ? "um" : stated;
            if (stack.info.units.empty())
                stack.info.units = unit_name(unit);
            spacing[axis] = number(key, 1.0) * in_unit(unit, stack.info.units);
        }
    stack.info.grid.to_world = Affine::from_spacing(spacing);
    return stack;
}

/// tifffile's JSON: a NumPy shape, whose last axes lie within a page, and maybe their letters.
TiffDescription parse_shape(std::string_view text, int pixel_channels) {
    const auto lengths = split(between(text, R"("shape": [)", ']'), ", ");
    const std::string_view letters = between(text, R"("axes": ")", '"');
    const bool has_depth =
        letters.size() == lengths.size() && letters.find('Z') != std::string_view::npos;
    TiffDescription stack;
    std::vector<Axis>& axes = stack.page_axes;
    int within_page = pixel_channels > 1 ? 3 : 2;
    for (std::size_t i = lengths.size(); i-- > 0;) {
        if (lengths[i] == "1" || within_page-- > 0)
            continue;
        const bool is_depth = has_depth ? letters[i] == 'Z' : axes.empty();
        Role role = is_depth ? Role::z : Role::frame;
        if (has_depth && letters[i] == 'C')
            role = Role::channel;
        if (role == Role::z && std::ranges::count(axes, role, &Axis::role) != 0)
            fail(ErrorCode::bad_data, "its description names the axis Z twice");
        axes.push_back({role, parse_number<int>("its shape", lengths[i])});
    }
    // Pages may have been appended since, so a plain stack is counted, unless it has only one.
    if (axes.size() == 1 && text.find(R"("truncated": true)") == std::string_view::npos)
        axes.clear();
    return stack;
}

} // namespace

TiffDescription parse_tiff_description(std::string_view text, std::array<double, 2> resolution,
                                       int pixel_channels) {
    if (text.starts_with("ImageJ="))
        return parse_imagej(text, resolution);
    if (const auto pixels = between(text, "<Pixels ", '>'); !pixels.empty())
        return parse_ome(fmt::format(" {}", pixels), pixel_channels);
    return parse_shape(text, pixel_channels);
}

} // namespace isomarch::io
