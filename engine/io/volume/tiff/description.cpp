#include "engine/io/volume/tiff/description.hpp"

#include "engine/core/units.hpp"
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

/// ImageJ takes slices that are saved apart to be as deep as a pixel is wide. In a stack it leaves
/// out a spacing of 1, but one that is far beyond the pixel's size was never set.
double unstated_depth(double width, bool is_stack) {
    constexpr double max_elongation = 40;
    return is_stack && width * max_elongation >= 1 ? 1 : width;
}

TiffDescription parse_imagej(std::string_view text, const TiffFacts& facts) {
    const auto value = [&](std::string_view key) {
        return between(text, fmt::format("\n{}=", key), '\n');
    };
    const auto number = [&]<typename T>(std::string_view key, T fallback) {
        return value(key).empty() ? fallback : parse_number<T>(key, value(key));
    };
    const int channels = axis_length(number("channels", 1));
    const int frames = axis_length(number("frames", 1));
    TiffDescription stack;
    if (!value("images").empty())
        stack.plane_axes = {{Role::channel, channels},
                            {Role::z, number("slices", number("images", 1) / channels / frames)},
                            {Role::frame, frames}};
    const std::string& unit = stack.info.units = unit_name(value("unit"));
    const double width = 1 / facts.resolution[0];
    double depth = std::abs(number("spacing", 0.0));
    if (depth == 0) {
        const auto images = std::max(number("images", std::size_t{1}), facts.pages);
        depth =
            value("zunit").empty() ? unstated_depth(width, std::cmp_greater(images, channels)) : 1;
        stack.lacks_depth = width != 1;
    }
    stack.info.grid.to_world =
        Affine::from_spacing({width, in_unit(value("yunit"), unit) / facts.resolution[1],
                              in_unit(value("zunit"), unit) * depth});
    if (value("cf") == "0") { // A straight line, which is how ImageJ stores signed samples.
        stack.info.intercept = number("c0", 0.0);
        stack.info.slope = number("c1", 1.0);
    }
    return stack;
}

/// tifffile's JSON: a NumPy shape, whose last axes lie within a page, and maybe their letters.
TiffDescription parse_shape(std::string_view text, int pixel_channels) {
    const auto lengths = split(between(text, R"("shape": [)", ']'), ", ");
    const std::string_view letters = between(text, R"("axes": ")", '"');
    const bool has_depth =
        letters.size() == lengths.size() && letters.find('Z') != std::string_view::npos;
    TiffDescription stack;
    std::vector<Axis>& axes = stack.plane_axes;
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

TiffDescription parse_tiff_description(std::string_view text, const TiffFacts& facts) {
    return text.starts_with("ImageJ=") ? parse_imagej(text, facts)
                                       : parse_shape(text, facts.pixel_channels);
}

std::string unit_name(std::string_view unit) {
    for (const std::string_view micrometre :
         {"micron", "microns", "\\u00B5m", "\xC2\xB5m", "\xCE\xBCm", "\xB5m"})
        if (unit == micrometre)
            return "um";
    return unit == "\xC3\x85" ? "angstrom" : printable(unit);
}

double in_unit(std::string_view own, const std::string& unit) {
    const std::string name = unit_name(own);
    if (name.empty() || name == unit)
        return 1;
    return unit_factor(name, unit).value_or(NAN);
}

} // namespace isomarch::io
