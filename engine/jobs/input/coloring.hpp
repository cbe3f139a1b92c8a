#pragma once

#include "engine/jobs/input/input.hpp"

#include <isomarch/color.hpp>

namespace isomarch::jobs {

/// What is to colour a mesh's vertices.
struct ColorChoice {
    /// A volume. If it is empty and `by_field` is not set, nothing does.
    std::filesystem::path path{};
    /// The GLSL input's own function.
    bool by_field = false;
    ReadOptions read{};
    /// By default viridis over the volume's values, but a label map's or an RGB volume's own.
    std::optional<Colormap> colormap{};
    std::optional<std::array<double, 2>> range{};
    /// A volume that seems to be a label map counts as one that holds labels.
    Sampling sampling = Sampling::automatic;

    bool is_on() const { return by_field || !path.empty(); }
};

/// A volume that colours, and what is known of it.
struct ColorVolume {
    /// One, or red, green and blue.
    std::vector<VolumeSource> channels{};
    /// The least and the greatest value, or for RGB black and white.
    std::array<double, 2> span{};
    /// Empty unless labels have colours.
    std::vector<ColorStop> label_colors{};
    std::vector<std::string> warnings{};

    /// The values at the ends of the colour map.
    std::array<double, 2> range_for(const ColorChoice& choice) const;
    /// For a mesh in the world space of `input`.
    ColorOptions options_for(const ColorChoice& choice, const VolumeInfo& input) const;
    void paint(Mesh& mesh, const ColorOptions& options) const;
};

/// A volume of up to `most_bytes` is read at once. It shares the input's names and stand-ins.
ColorVolume open_colors(const ColorChoice& choice, const InputOptions& input_options,
                        std::uint64_t most_bytes, const Progress& progress);

} // namespace isomarch::jobs
