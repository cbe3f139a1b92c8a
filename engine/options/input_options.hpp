#pragma once

#include "engine/jobs/input/input.hpp"
#include "engine/options/options.hpp"

// What the command lines of isomarch and isomarch-viewer share.

namespace isomarch::flags {

inline constexpr int usage_status = 2;

inline constexpr const char* input_help = "A volume file or folder, a .glsl field or a model";
inline constexpr const char* level_help =
    "The value at the surface (default: 0 for distance fields, else from the histogram)";
inline constexpr const char* sharp_help =
    "Put vertices on the edges and corners of a field or model";
inline constexpr const char* cap_help = "Close the surface where it meets the grid's border";

inline std::array<bool, 3> parse_flip(std::string_view text) {
    std::array<bool, 3> flip{};
    if (text.empty() || text.find_first_not_of("xyz,") != std::string_view::npos)
        throw CLI::ValidationError("--flip", "takes some of x, y and z, with commas between them");
    for (int axis = 0; axis < 3; ++axis)
        flip[axis] = text.find("xyz"[axis]) != std::string_view::npos;
    return flip;
}

inline LabelSet parse_labels(std::string_view text) try {
    return LabelSet::parse(text);
} catch (const Error& error) {
    throw CLI::ValidationError("--label", error.what());
}

inline void add_missing(CLI::App& command, jobs::InputOptions& input) {
    Options options(command, "Missing samples");
    options.on_choice<Missing>(
        "--missing", {{"outside", Missing::outside}, {"skip", Missing::skip}},
        "Whether NaN is outside (default), or its cells are left unmeshed", [&](Missing chosen) {
            if (chosen == Missing::outside && command.count("--mask") > 0)
                throw CLI::ValidationError("--missing", "can only be skip with --mask");
            input.missing = chosen;
        });
    options.path("--mask", input.mask,
                 "Leave unmeshed the cells with a corner that is 0 in this volume");
}

inline void add_reading(CLI::App& command, ReadOptions& read) {
    Options options(command, "Volumes");
    options.number("--series", "N", read.series, "Which series of a folder, from 0", 0);
    options.number("--frame", "N", read.frame, "Which time point, from 0", 0);
    options.number("--channel", "N", read.channel, "Which channel, from 0", 0);
    options.triple("--spacing", read.spacing,
                   "The distance between samples, in place of the file's");
    options.choice<AxisOrder>("--axes", read.axes,
                              {{"xyz", AxisOrder::xyz}, {"zyx", AxisOrder::zyx}},
                              "xyz for an array that was saved as [x, y, z] (default: zyx)");
    options.text("--flip", "x,y,z", "Mirror along any of these axes of the grid",
                 [&read](const std::string& word) { read.flip = parse_flip(word); });
    options.triple("--raw-size", read.raw.size, "Read the file as bare samples, this many");
    options.choice("--raw-type", read.raw.type, by_name(all_sample_types),
                   "The type of bare samples, such as uint8, int16 or float32");
    options.choice<ByteOrder>("--raw-endian", read.raw.byte_order,
                              {{"little", ByteOrder::little}, {"big", ByteOrder::big}},
                              "The byte order of bare samples (default: little)");
    options.number<std::uint64_t>("--raw-offset", "BYTES", read.raw.offset,
                                  "How much comes before bare samples");
}

inline void add_input_options(CLI::App& command, jobs::InputOptions& input) {
    add_reading(command, input.read);
    Options options(command, "GLSL fields and models");
    options.number(
        "--resolution", "N", input.resolution,
        "Samples along the longest side (default: " + std::to_string(input.resolution) + ")", 1);
    options.text("--bounds", "x0,y0,z0,x1,y1,z1", "The box to sample, or auto to find one",
                 [&input](const std::string& word) {
                     input.finds_bounds = word == "auto";
                     if (input.finds_bounds)
                         return;
                     const auto [lower, upper] = parse_box<double>("--bounds", word);
                     input.bounds = {lower, upper};
                 });
    options.text("--entry", "NAME", "The GLSL function to sample (default: map)",
                 [&input](const std::string& word) { input.entry = word; });
    options.number("--lipschitz", "SLOPE", input.lipschitz,
                   "The GLSL function's steepest slope, to skip empty space; 0 for no bound", 0.0);
    options.each("--set", "NAME=VALUE", "A uniform's value, with commas for a vector; repeatable",
                 [&input](const std::string& word) {
                     const std::size_t equals = word.find('=');
                     if (equals == std::string::npos)
                         throw CLI::ValidationError("write it as NAME=VALUE");
                     std::string value = word.substr(equals + 1);
                     if (value == "true" || value == "false")
                         value = value == "true" ? "1" : "0";
                     input.uniforms[word.substr(0, equals)] =
                         parse_list<double>(word.substr(0, equals), value);
                 });
}

} // namespace isomarch::flags
