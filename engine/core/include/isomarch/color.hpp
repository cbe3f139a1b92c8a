#pragma once

#include <isomarch/grid.hpp>

#include <array>
#include <string_view>
#include <vector>

// Colours are in sRGB, from 0 to 1.

namespace isomarch {

enum class Colormap {
    viridis,
    coolwarm, ///< Diverges from a pale middle, to blue below and red above.
    grey,
};

inline constexpr std::array all_colormaps{Colormap::viridis, Colormap::coolwarm, Colormap::grey};

[[nodiscard]] std::string_view name(Colormap colormap);

/// The colour of a vertex that has no value.
inline constexpr Float3 neutral_color{0.6F, 0.6F, 0.6F};

struct ColorStop {
    double value = 0;
    Float3 color{};

    bool operator==(const ColorStop&) const = default;
};

/// Blends from each stop's colour to the next, and keeps that of the outer ones beyond them.
class ColorScale {
public:
    /// With `low` above `high`, the colours run backwards. Throws unless both are finite.
    explicit ColorScale(Colormap colormap = Colormap::viridis, double low = 0, double high = 1);
    /// Throws unless there is a stop, and all are finite.
    explicit ColorScale(std::vector<ColorStop> stops);

    /// In ascending order.
    [[nodiscard]] const std::vector<ColorStop>& stops() const { return stops_; }
    [[nodiscard]] Float3 color_of(double value) const;

    bool operator==(const ColorScale&) const = default;

private:
    std::vector<ColorStop> stops_;
};

/// How a volume is read between its samples.
enum class Sampling {
    automatic, ///< The nearest sample if the volume `holds_labels`, or else linear.
    linear,
    nearest,
};

/// How a volume colours a mesh. A vertex more than half a step beyond its outer samples gets NaN.
struct ColorOptions {
    /// Three volumes each give one channel, through that channel of the scale. So a grey one from 0
    /// to 255 gives an RGB volume's own colours. The value is then the mean of the three.
    ColorScale scale{};
    Sampling sampling = Sampling::automatic;
    /// From the mesh's world space to the volume's; see `world_change`.
    Affine to_volume{};
};

} // namespace isomarch
