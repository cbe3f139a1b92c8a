#pragma once

#include "compute/base/system/utf8.hpp"
#include "engine/io/files/text.hpp"

#include <CLI/CLI.hpp>
#include <fmt/format.h>

#include <cmath>

// The kinds of option that our commands have, on top of CLI11.

namespace isomarch::flags {

/// Numbers with commas between them. CLI11 would read 010 as octal, and accept NaN.
template <typename T>
std::vector<T> parse_list(const std::string& option, std::string_view text, std::size_t count = 0) {
    std::vector<T> numbers;
    for (const std::string_view word : io::split(text, ", ")) {
        const std::optional<T> number = io::to_number<T>(word);
        if (!number || !std::isfinite(double(*number)))
            throw CLI::ValidationError(
                option, "'" + std::string(word) + "' is not a " +
                            (std::is_integral_v<T> ? "whole number in range" : "finite number"));
        numbers.push_back(*number);
    }
    if (numbers.empty() || (count != 0 && numbers.size() != count))
        throw CLI::ValidationError(option, count > 1
                                               ? "takes " + std::to_string(count) +
                                                     " numbers with commas between them"
                                               : "takes one number, with a point for decimals");
    return numbers;
}

/// Keeps the footer's examples as they are, which newer versions of CLI11 would reflow.
class HelpFormatter : public CLI::Formatter {
public:
    std::string make_footer(const CLI::App* /*command*/) const override { return {}; }

    std::string make_help(const CLI::App* command, std::string name,
                          CLI::AppFormatMode mode) const override {
        return Formatter::make_help(command, std::move(name), mode) +
               Formatter::make_footer(command);
    }
};

/// Call before a program gets its options.
inline void set_conventions(CLI::App& program) {
    program.allow_windows_style_options(false); // Or /scans/head.nii would be an option.
    program.formatter(std::make_shared<HelpFormatter>());
    program.get_formatter()->column_width(34);
}

/// Adds options to a command, under one heading of its help.
class Options {
public:
    Options(CLI::App& command, std::string heading)
        : command_(&command), heading_(std::move(heading)) {}

    void flag(const std::string& name, bool& target, const std::string& help) {
        command_->add_flag(name, target, help)->group(heading_);
    }

    /// Calls `store` with the option's word.
    template <typename Store>
    CLI::Option* text(const std::string& name, const std::string& form, const std::string& help,
                      const Store& store) {
        const auto take = [store](const CLI::results_t& words) {
            store(words.back());
            return true;
        };
        return command_->add_option(name, CLI::callback_t(take), help)
            ->type_name(form)
            ->group(heading_);
    }

    /// The same for an option that may be repeated.
    template <typename Store>
    CLI::Option* each(const std::string& name, const std::string& form, const std::string& help,
                      const Store& store) {
        return text(name, form, help, [](const std::string&) {})
            ->multi_option_policy(CLI::MultiOptionPolicy::TakeLast)
            ->each(store);
    }

    CLI::Option* path(const std::string& name, std::filesystem::path& target,
                      const std::string& help) {
        return text(name, "PATH", help,
                    [&target](const std::string& word) { target = path_from_utf8(word); });
    }

    template <typename T, typename Target>
    void number(const std::string& name, const std::string& form, Target& target,
                const std::string& help, T least = std::numeric_limits<T>::lowest()) {
        text(name, form, help, [name, least, &target](const std::string& word) {
            target = parse_list<T>(name, word, 1).front();
            if (target < least)
                throw CLI::ValidationError(name, fmt::format("must be at least {}", least));
        });
    }

    /// A number above 0 and at most `most`.
    void positive(const std::string& name, const std::string& form, double& target,
                  const std::string& help, double most = HUGE_VAL) {
        text(name, form, help, [name, most, &target](const std::string& word) {
            target = parse_list<double>(name, word, 1).front();
            if (target <= 0)
                throw CLI::ValidationError(name, "must be above 0");
            if (target > most)
                throw CLI::ValidationError(name, fmt::format("must be at most {}", most));
        });
    }

    /// Given in mebibytes, and stored in bytes.
    void memory(const std::string& name, std::uint64_t& target, const std::string& help) {
        text(name, "MIB", help, [name, &target](const std::string& word) {
            const int mebibytes = parse_list<int>(name, word, 1).front();
            if (mebibytes < 1)
                throw CLI::ValidationError(name, "must be at least 1");
            target = std::uint64_t(mebibytes) << 20;
        });
    }

    /// Three numbers above 0.
    template <typename T>
    void triple(const std::string& name, std::optional<std::array<T, 3>>& target,
                const std::string& help) {
        text(name, "X,Y,Z", help, [name, &target](const std::string& word) {
            const std::vector<T> numbers = parse_list<T>(name, word, 3);
            if (std::ranges::min(numbers) <= 0)
                throw CLI::ValidationError(name, "each must be above 0");
            target = {numbers[0], numbers[1], numbers[2]};
        });
    }

    template <typename T>
    using Choices = std::vector<std::pair<std::string, T>>;

    template <typename T, typename Target>
    void choice(const std::string& name, Target& target, const Choices<T>& choices,
                const std::string& help) {
        on_choice<T>(name, choices, help, [&target](const T& chosen) { target = chosen; });
    }

    template <typename T, typename Store>
    CLI::Option* on_choice(const std::string& name, const Choices<T>& choices,
                           const std::string& help, const Store& store) {
        std::string list;
        for (const auto& choice : choices)
            list += (list.empty() ? "" : "|") + choice.first;
        CLI::Option* const option = text(name, list, help, [=](const std::string& word) {
            const auto chosen = std::ranges::find(choices, word, &std::pair<std::string, T>::first);
            if (chosen == choices.end())
                throw CLI::ValidationError(name, "'" + word + "' is not one of " + list);
            store(chosen->second);
        });
        if (choices.size() > 4) // Too long for `--help`.
            option->option_text("NAME");
        return option;
    }

private:
    CLI::App* command_;
    std::string heading_;
};

template <typename Values>
auto by_name(const Values& values) {
    std::vector<std::pair<std::string, typename Values::value_type>> choices;
    choices.reserve(values.size());
    for (const auto value : values)
        choices.emplace_back(name(value), value);
    return choices;
}

/// Two corners, the lower one first.
template <typename T>
std::array<std::array<T, 3>, 2> parse_box(const std::string& option, std::string_view text) {
    const std::vector<T> n = parse_list<T>(option, text, 6);
    if (n[0] >= n[3] || n[1] >= n[4] || n[2] >= n[5])
        throw CLI::ValidationError(option, "x0,y0,z0 must each be less than x1,y1,z1");
    return {{{n[0], n[1], n[2]}, {n[3], n[4], n[5]}}};
}

} // namespace isomarch::flags
