#include "engine/options/manual.hpp"

#include "engine/io/files/text.hpp"

#include <fmt/ranges.h>

namespace isomarch::flags {
namespace {

/// An option, as far as a shell can help with it.
struct Flag {
    std::string name;
    std::string help;
    bool has_value = false;
    bool takes_file = false;
    std::vector<std::string> words{};
};

std::vector<Flag> flags_of(const CLI::App& command) {
    std::vector<Flag> flags;
    for (const CLI::Option* const option : command.get_options()) {
        Flag flag{"", option->get_description(), option->get_expected_max() > 0};
        // In a form such as LIST|nonzero|all, capitals stand for what the user makes up.
        const std::string form = option->get_type_name();
        for (const std::string_view word : io::split(form, "|")) {
            flag.takes_file |= word == "PATH" || word == "VOLUME" || word == "OUT.png";
            if (word.front() >= 'a' && word.find(',') == std::string_view::npos)
                flag.words.emplace_back(word);
        }
        for (const auto& [dashes, names] :
             {std::pair("-", option->get_snames()), std::pair("--", option->get_lnames())})
            for (const std::string& name : names)
                flags.emplace_back(flag).name = dashes + name;
    }
    return flags;
}

/// With no subcommands, the program is its one command.
std::vector<const CLI::App*> commands_of(const CLI::App& program) {
    std::vector<const CLI::App*> commands = program.get_subcommands({});
    commands.push_back(&program);
    return commands;
}

std::string pattern_of(const CLI::App& command) {
    return command.get_parent() ? command.get_name() : "*";
}

std::string escaped(std::string text, std::string_view special) {
    for (const char character : special)
        io::replace_each(text, {&character, 1}, std::string{'\\', character});
    return text;
}

std::string bash_case(const CLI::App& command) {
    std::string text = fmt::format("    {})\n        case $previous in\n", pattern_of(command));
    std::vector<std::string> names;
    for (const Flag& flag : flags_of(command)) {
        names.push_back(flag.name);
        if (flag.has_value)
            text += fmt::format("        {}) words='{}' files={:d} ;;\n", flag.name,
                                fmt::join(flag.words, " "), flag.takes_file);
    }
    std::vector<std::string> subcommands;
    for (const CLI::App* const subcommand : command.get_subcommands({}))
        subcommands.push_back(subcommand->get_name());
    return text +
           fmt::format("        *) [[ $word == -* ]] && words='{}' || words='{}' files={:d} ;;\n"
                       "        esac ;;\n",
                       fmt::join(names, " "), fmt::join(subcommands, " "), subcommands.empty());
}

std::string zsh_case(const CLI::App& command) {
    std::string text = fmt::format("{})\n    {}_arguments", pattern_of(command),
                                   command.get_parent() ? "shift words; ((CURRENT--)); " : "");
    for (const Flag& flag : flags_of(command)) {
        text += fmt::format(" \\\n        \"*{}{}[{}]", flag.name,
                            flag.has_value && flag.name.starts_with("--") ? "=" : "",
                            escaped(flag.help, "\\\"$`[]"));
        if (flag.has_value)
            text += flag.takes_file ? ":file:_files"
                                    : fmt::format(":value:({})", fmt::join(flag.words, " "));
        text += '"';
    }
    std::string subcommands;
    for (const CLI::App* const subcommand : command.get_subcommands({}))
        subcommands += subcommand->get_name() + ' ';
    return text + (subcommands.empty() ? " '*:file:_files' ;;\n"
                                       : fmt::format(" '1:command:({})' ;;\n", subcommands));
}

} // namespace

std::string bash_completion(const CLI::App& program) {
    std::string cases;
    for (const CLI::App* const command : commands_of(program))
        cases += bash_case(*command);
    return fmt::format(R"(_{0}() {{
    local word=$2 previous=$3 words='' files=0
    [[ $previous != = ]] || previous=${{COMP_WORDS[COMP_CWORD - 2]}}
    case ${{COMP_WORDS[COMP_CWORD > 1]}} in
{1}    esac
    mapfile -t COMPREPLY < <(compgen -W "$words" -- "$word")
    ((files)) || compopt +o default
}}
complete -o default -F _{0} {0})",
                       program.get_name(), cases);
}

std::string zsh_completion(const CLI::App& program) {
    std::string cases;
    for (const CLI::App* const command : commands_of(program))
        cases += zsh_case(*command);
    return fmt::format("#compdef {}\ncase ${{words[CURRENT > 2 ? 2 : 1]}} in\n{}esac",
                       program.get_name(), cases);
}

std::string fish_completion(const CLI::App& program) {
    std::vector<std::string> lines;
    for (const CLI::App* const command : commands_of(program)) {
        std::string start = "complete -c " + program.get_name();
        if (command != &program) {
            lines.push_back(fmt::format("{} -n __fish_use_subcommand -f -a {} -d '{}'", start,
                                        command->get_name(),
                                        escaped(command->get_description(), "\\'")));
            start += fmt::format(" -n '__fish_seen_subcommand_from {}'", command->get_name());
        } else if (!program.get_subcommands({}).empty()) {
            start += " -n __fish_use_subcommand";
        }
        for (const Flag& flag : flags_of(*command)) {
            const bool is_long = flag.name.starts_with("--");
            std::string line =
                fmt::format("{} {} {} -d '{}'", start, is_long ? "-l" : "-s",
                            flag.name.substr(is_long ? 2 : 1), escaped(flag.help, "\\'"));
            if (flag.has_value)
                line += fmt::format(" {} -a '{}'", flag.takes_file ? "-r" : "-x",
                                    fmt::join(flag.words, " "));
            lines.push_back(line);
        }
    }
    return fmt::to_string(fmt::join(lines, "\n"));
}

} // namespace isomarch::flags
