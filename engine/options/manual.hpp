#pragma once

#include <CLI/CLI.hpp>

#include <string>

// What is made from a program's own options, so that it cannot disagree with `--help`.

namespace isomarch::flags {

/// Adds `--generate`, which prints one of those below and ends the program as `--version` does.
void add_generate(CLI::App& program);

std::string man_page(const CLI::App& program);
std::string bash_completion(const CLI::App& program);
std::string zsh_completion(const CLI::App& program);
std::string fish_completion(const CLI::App& program);

} // namespace isomarch::flags
