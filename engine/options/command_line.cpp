#include "engine/options/command_line.hpp"

#include "compute/base/system/utf8.hpp"
#include "engine/io/files/text.hpp"

#include <fmt/ranges.h>

#include <string_view>

namespace isomarch::flags {
namespace {

std::string shell_word(std::string word, CommandShell shell) {
    std::string plain = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789+-./:=_";
    plain += shell == CommandShell::posix ? ',' : '\\';
    if (!word.empty() && word.find_first_not_of(plain) == std::string::npos)
        return word;
    if (shell == CommandShell::posix) {
        io::replace_each(word, "'", R"('\'')");
    } else {
        for (const std::string quote : {"'", "‘", "’", "‚", "‛"}) // Each can end a string.
            io::replace_each(word, quote, quote + quote);
        if (word.ends_with('\\')) // It would escape the quote that PowerShell 5 passes on.
            word.back() = '/';
    }
    return "'" + word + "'";
}

/// A path that starts with a dash would be taken for an option.
std::string shell_path(const std::filesystem::path& path, CommandShell shell) {
    const std::string text = utf8(path);
    return shell_word(text.starts_with('-') ? "./" + text : text, shell);
}

class Words {
public:
    explicit Words(CommandShell shell) : shell_(shell) {}

    void flag(std::string_view name, bool is_set) {
        if (is_set)
            text_ += fmt::format(" --{}", name);
    }

    template <typename T>
    void option(std::string_view name, const T& value) {
        if constexpr (requires { value.has_value(); }) {
            if (value)
                option(name, *value);
        } else if constexpr (requires { typename std::tuple_size<T>::type; }) {
            option(name, fmt::to_string(fmt::join(value, ",")));
        } else {
            text_ += fmt::format(" --{}={}", name, shell_word(fmt::to_string(value), shell_));
        }
    }

    template <typename T>
    void option(std::string_view name, const T& value, const T& usual) {
        if (value != usual)
            option(name, value);
    }

    const std::string& text() const { return text_; }

private:
    CommandShell shell_;
    std::string text_;
};

void add_reading(Words& words, const ReadOptions& read) {
    words.option("series", read.series);
    words.option("frame", read.frame);
    words.option("channel", read.channel);
    words.option("spacing", read.spacing);
    if (read.axes == AxisOrder::xyz)
        words.option("axes", std::string("xyz"));
    std::vector<char> flipped;
    for (int axis = 0; axis < 3; ++axis)
        if (read.flip[axis])
            flipped.push_back("xyz"[axis]);
    words.option("flip", fmt::to_string(fmt::join(flipped, ",")), {});
    words.option("raw-size", read.raw.size);
    if (read.raw.type)
        words.option("raw-type", name(*read.raw.type));
    if (read.raw.byte_order)
        words.option("raw-endian",
                     std::string(read.raw.byte_order == ByteOrder::big ? "big" : "little"));
    words.option("raw-offset", read.raw.offset, RawOptions{}.offset);
}

void add_sampling(Words& words, const jobs::InputOptions& options) {
    words.option("resolution", options.resolution);
    if (const auto& bounds = options.bounds)
        words.option("bounds", fmt::format("{},{}", fmt::join(bounds->lower, ","),
                                           fmt::join(bounds->upper, ",")));
    else if (options.finds_bounds)
        words.option("bounds", std::string("auto"));
    words.option("entry", options.entry, {});
    words.option("lipschitz", options.lipschitz);
    for (const auto& [name, value] : options.uniforms)
        words.option("set", fmt::format("{}={}", name, fmt::join(value, ",")));
}

void add_steps(Words& words, const jobs::ExportJob& job) {
    const jobs::InputOptions& options = job.input_options;
    words.option("mask", utf8(options.mask), {});
    if (options.missing == Missing::skip)
        words.option("missing", std::string("skip"));
    if (const auto& crop = options.crop) {
        const auto [x, y, z] = crop->origin;
        words.option("crop",
                     std::array{x, y, z, x + crop->size[0], y + crop->size[1], z + crop->size[2]});
    }
    if (job.all_labels)
        words.option("label", std::string("all"));
    else if (options.label)
        words.option("label", options.label->to_string());
    words.flag("combine", job.combine);
    words.option("names", utf8(options.names), {});
    words.option("blur", options.blur, 0.0);
}

void add_levels(Words& words, const jobs::ExportJob& job) {
    if (job.level)
        words.option("level", job.level->to_string());
    std::string list;
    for (const jobs::Level& level : job.levels)
        list.append(list.empty() ? "" : ",").append(level.to_string());
    words.option("levels", list, {});
    words.flag("signed", job.is_signed);
}

void add_colors(Words& words, const jobs::ColorChoice& color) {
    if (!color.is_on())
        return;
    const std::string path = color.path == "field" ? "./field" : utf8(color.path);
    words.option("color-by", color.by_field ? "field" : path);
    if (color.colormap)
        words.option("colormap", name(*color.colormap));
    words.option("color-range", color.range);
    if (color.sampling != Sampling::automatic)
        words.option("color-sampling",
                     std::string(color.sampling == Sampling::nearest ? "nearest" : "linear"));
    words.option("color-series", color.read.series);
    words.option("color-frame", color.read.frame);
    words.option("color-channel", color.read.channel);
}

void add_frame(Words& words, const jobs::FrameChoice& frame) {
    if (frame.space)
        words.option("space", io::lower_case(name(*frame.space)));
    words.option("units", frame.units, {});
    if (frame.up)
        words.option("up", frame.up == jobs::Up::y ? 'y' : 'z');
    if (frame.consumer)
        words.option("for", std::string(frame.consumer == jobs::Consumer::gltf ? "gltf" : "print"));
}

void add_finishing(Words& words, const FinishOptions& finish) {
    words.flag("fill-cavities", finish.fill_cavities);
    words.flag("largest", finish.largest);
    words.option("min-size", finish.min_size, 0.0);
    words.option("hollow", finish.hollow, 0.0);
    for (const auto& [place, diameter] : finish.drains)
        words.option("drain", std::array{place[0], place[1], place[2], diameter});
    words.option("smooth", finish.smooth, 0);
    words.option("simplify", finish.simplify, 1.0);
    words.option("tolerance", finish.tolerance, 0.0);
}

} // namespace

std::string command_line(const jobs::ExportJob& job, CommandShell shell) {
    Words words(shell);
    if (job.kind() == jobs::InputKind::volume)
        add_reading(words, job.input_options.read);
    else
        add_sampling(words, job.input_options);
    add_steps(words, job);
    add_levels(words, job);
    if (job.inside)
        words.option("inside", std::string(job.inside == Side::above ? "above" : "below"));
    words.flag("cap", job.cap);
    words.option("method", name(job.method), name(Method::scan));
    words.flag("sharp", job.sharp);
    add_finishing(words, job.finish);
    words.option("min-wall", job.min_wall, 0.0);
    words.option("scale", job.scale, 1.0);
    words.flag("center", job.center);
    add_colors(words, job.color);
    add_frame(words, job.frame);
    words.option("device", name(job.device), name(jobs::Device::automatic));
    if (job.gpu.backend)
        words.option("backend", name(*job.gpu.backend));
    words.option("gpu", job.gpu.number);
    words.option("memory-limit", job.memory_limit >> 20, jobs::ExportJob{}.memory_limit >> 20);
    return fmt::format("isomarch mesh {}{} -o {}", shell_path(job.input, shell), words.text(),
                       shell_path(job.output, shell));
}

} // namespace isomarch::flags
