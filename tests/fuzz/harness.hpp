#pragma once

#include <filesystem>
#include <string_view>

namespace isomarch::fuzz {

/// Each fuzzer defines this. To throw an `Error` is to refuse the input, which is a good answer;
/// any other exception is a finding.
void try_input(std::string_view input);

/// Ends the process, as a finding, unless the promise holds.
void require(bool holds, std::string_view promise);

/// A temporary folder of this process, which is emptied before each input.
const std::filesystem::path& folder();
/// Writes a file into that folder. The name must hold no separator.
std::filesystem::path write(std::string_view name, std::string_view bytes);

} // namespace isomarch::fuzz
