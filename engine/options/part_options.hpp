#pragma once

#include "engine/jobs/export/export_job.hpp"
#include "engine/options/options.hpp"

// The options for parts and colours, which isomarch and isomarch-viewer share.

namespace isomarch::flags {

inline jobs::Level parse_level(const std::string& option, std::string_view word) try {
    return jobs::Level::parse(word);
} catch (const Error& error) {
    throw CLI::ValidationError(option, error.what());
}

inline void add_parts(CLI::App& command, jobs::ExportJob& job) {
    Options options(command, "Parts");
    options.flag("--combine", job.combine, "Make each label a named part, in one model");
    options.path("--names", job.input_options.names, "A table of the labels' names and colours");
    options.text(
        "--levels", "A,B,...", "Make a part for each level", [&job](const std::string& list) {
            for (const std::string_view word : io::split(list, ","))
                job.levels.push_back(parse_level("--levels", word));
            if (job.levels.empty())
                throw CLI::ValidationError("--levels", "takes levels with commas between them");
        });
    options.flag("--signed", job.is_signed,
                 "Make a part above the level and one below its negative (default: 3sigma)");
}

inline void add_colors(CLI::App& command, jobs::ColorChoice& color) {
    Options options(command, "Colours");
    options.text("--color-by", "VOLUME|field",
                 "Colour by a second volume, or by the GLSL's vec3 color(vec3 p)",
                 [&color](const std::string& word) {
                     color.by_field = word == "field";
                     color.path = path_from_utf8(color.by_field ? "" : word);
                 });
    auto colormaps = by_name(all_colormaps);
    colormaps.insert(colormaps.end(),
                     {{"diverging", Colormap::coolwarm}, {"gray", Colormap::grey}});
    options.choice("--colormap", color.colormap, colormaps,
                   "viridis (default), coolwarm, which diverges, or grey");
    options.text("--color-range", "LO,HI", "The values at the map's ends (default: the volume's)",
                 [&color](const std::string& word) {
                     const std::vector<double> ends = parse_list<double>("--color-range", word, 2);
                     if (ends[0] >= ends[1])
                         throw CLI::ValidationError("--color-range", "LO must be less than HI");
                     color.range = {ends[0], ends[1]};
                 });
    options.choice<Sampling>("--color-sampling", color.sampling,
                             {{"linear", Sampling::linear}, {"nearest", Sampling::nearest}},
                             "How to read between samples (default: nearest for a label map)");
    options.number("--color-series", "N", color.read.series, "Which series of that volume", 0);
    options.number("--color-frame", "N", color.read.frame, "Which time point of it", 0);
    options.number("--color-channel", "N", color.read.channel, "Which channel of it", 0);
}

} // namespace isomarch::flags
