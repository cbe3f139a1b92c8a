#include "viewer/arguments.hpp"

#include "engine/options/input_options.hpp"
#include "engine/options/manual.hpp"
#include "engine/options/part_options.hpp"

namespace isomarch::viewer {
namespace {

void add_window_options(CLI::App& program, Arguments& arguments) {
    flags::Options options(program, "Window");
    options.path("--screenshot", arguments.screenshot, "Save a settled frame as PNG, and exit")
        ->type_name("OUT.png");
    options.text("--size", "W,H", "The window's size in pixels",
                 [&arguments](const std::string& word) {
                     const std::vector<int> size = flags::parse_list<int>("--size", word, 2);
                     if (size[0] < 480 || size[1] < 360 || std::max(size[0], size[1]) > 8192)
                         throw CLI::ValidationError("--size", "must be from 480,360 to 8192,8192");
                     arguments.size = {size[0], size[1]};
                 });
    options.text("--ui-scale", "FACTOR", "The size of text and panels (default: the monitor's)",
                 [&arguments](const std::string& word) {
                     const float scale = flags::parse_list<float>("--ui-scale", word, 1).front();
                     if (scale < 0.5F || scale > 4)
                         throw CLI::ValidationError("--ui-scale", "must be from 0.5 to 4");
                     arguments.scale = scale;
                 });
}

} // namespace

std::variant<int, Arguments> parse_arguments(int count, char** words) {
    CLI::App program("Shows the surface of a volume or a distance field, at any level.",
                     "isomarch-viewer");
    program.set_version_flag("--version", "isomarch-viewer " ISOMARCH_VERSION);
    flags::add_generate(program);
    flags::set_conventions(program);
    Arguments arguments;
    flags::Options options(program, "Options");
    options.path("INPUT", arguments.input, flags::input_help);
    options.number<double>("--level", "L", arguments.level, flags::level_help);
    options.flag("--cap", arguments.cap, flags::cap_help);
    options.text("--label", "LIST|nonzero|all",
                 "Show labels as one, such as 1,2,10-15; all gives each a part",
                 [&arguments](const std::string& word) {
                     arguments.dressing.all_labels = word == "all";
                     arguments.options.label =
                         flags::parse_labels(word == "all" ? "nonzero" : word);
                 });
    options.flag("--sharp", arguments.dressing.sharp, flags::sharp_help);
    options.positive("--min-wall", "LENGTH", arguments.dressing.min_wall,
                     "Colour the walls that are thinner than this");
    options.flag("--compare", arguments.compare, "Start with two methods side by side");
    options.flag("--sculpt", arguments.sculpt, "Start on a new landscape, which takes no INPUT");
    program.get_option("--sculpt")->excludes("--compare", "INPUT");
    options.memory("--memory-limit", arguments.options.limits.bytes,
                   "Show a volume larger than this at reduced resolution");
    add_window_options(program, arguments);
    flags::add_parts(program, arguments.dressing);
    flags::add_colors(program, arguments.dressing.color);
    flags::add_missing(program, arguments.options);
    flags::add_input_options(program, arguments.options);
    try {
        program.parse(count, words);
    } catch (const CLI::ParseError& error) {
        return program.exit(error) == 0 ? 0 : flags::usage_status;
    }
    jobs::ExportJob& dressing = arguments.dressing;
    dressing.combine = dressing.combine || dressing.all_labels;
    dressing.input_options.label = arguments.options.label;
    arguments.options.names = dressing.input_options.names;
    if (dressing.is_signed && dressing.levels.empty())
        dressing.level = arguments.level;
    if (dressing.combines_labels() && !arguments.options.label)
        arguments.options.label = LabelSet::nonzero();
    return arguments;
}

} // namespace isomarch::viewer
