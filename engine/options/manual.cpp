#include "engine/options/manual.hpp"

#include "engine/options/options.hpp"

namespace isomarch::flags {
namespace {

/// A line that roff shows as it is.
std::string roff(std::string_view text) {
    std::string line(text);
    io::replace_each(line, "\\", "\\e");
    io::replace_each(line, "-", "\\-");
    io::replace_each(line, "`", "");
    io::replace_each(line, "|", "|\\:"); // A long list of choices may break here.
    return "\\&" + line + "\n";
}

std::string synopsis(const CLI::App& command, const std::string& name) {
    std::string line = name;
    for (const CLI::Option* const option : command.get_options())
        if (option->get_positional())
            line += fmt::format(fmt::runtime(option->get_required() ? " {}" : " [{}]"),
                                option->get_name());
    return roff(line + " [OPTIONS]") + ".br\n";
}

std::string entry_of(const CLI::Option& option) {
    const std::string form = option.get_positional() || option.get_expected_max() == 0
                                 ? ""
                                 : " " + option.get_type_name();
    return ".TP\n.B " + roff(option.get_name(false, !option.get_positional()) + form) +
           roff(option.get_description());
}

std::string section_of(const CLI::App& command, const std::string& title) {
    std::string text = ".SH " + roff(title) + roff(command.get_description());
    for (const std::string& group : command.get_groups()) {
        if (group != command.get_groups().front())
            text += ".SS " + roff(group);
        for (const CLI::Option* const option : command.get_options())
            if (option->get_group() == group)
                text += entry_of(*option);
    }
    const std::string examples = command.get_footer();
    for (const std::string_view line : io::split(examples, "\n"))
        text += line.starts_with(' ') ? ".EX\n" + roff(line) + ".EE\n" : ".PP\n" + roff(line);
    return text;
}

} // namespace

std::string man_page(const CLI::App& program) {
    const std::string& name = program.get_name();
    const std::vector<const CLI::App*> commands = program.get_subcommands({});
    std::string page =
        fmt::format(".TH {} 1 \"\" \"{}\"\n.ad l\n.nh\n.SH NAME\n{} \\- {}\n.SH SYNOPSIS\n", name,
                    program.version(), name, program.get_description());
    if (commands.empty())
        page += synopsis(program, name);
    for (const CLI::App* const command : commands)
        page += synopsis(*command, name + " " + command->get_name());
    page += section_of(program, "DESCRIPTION");
    for (const CLI::App* const command : commands)
        page += section_of(*command, name + " " + command->get_name());
    return page +
           ".SH EXIT STATUS\n0 for success, 2 for wrong usage, and 1 for any other failure.\n"
           ".SH SEE ALSO\nThe manual in share/doc/isomarch of the installation.";
}

void add_generate(CLI::App& program) {
    using Generator = std::string (*)(const CLI::App&);
    Options(program, "Options")
        .on_choice<Generator>(
            "--generate",
            {{"man", man_page},
             {"bash", bash_completion},
             {"zsh", zsh_completion},
             {"fish", fish_completion}},
            "Print the man page, or a shell's completion",
            [&program](Generator generate) { throw CLI::CallForVersion(generate(program), 0); })
        ->trigger_on_parse(); // Before a missing subcommand is noticed.
}

} // namespace isomarch::flags
