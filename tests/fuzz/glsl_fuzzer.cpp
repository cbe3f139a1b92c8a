#include "engine/field/glsl/compiler_log.hpp"
#include "engine/field/glsl/entry.hpp"
#include "engine/field/glsl/user_glsl.hpp"
#include "tests/fuzz/harness.hpp"

#include <algorithm>

// An input is a shader field. It is taken as far as the text that the driver would get.

namespace isomarch::fuzz {
namespace {

/// The number that a compiler gives the last line.
long last_line_number(std::string_view text) {
    constexpr std::string_view directive = "\n#line ";
    const std::string rest(text.substr(text.rfind(directive) + directive.size()));
    return std::stol(rest) + std::ranges::count(rest, '\n') - 2;
}

} // namespace

void try_input(std::string_view input) {
    const UserGlsl code("field.glsl", input);
    const std::string joined = code.joined("#version 450\n", "map");
    require(input.find("line") != std::string::npos ||
                last_line_number(joined) == std::ranges::count(input, '\n') + 2,
            "lines keep their numbers");
    glsl::with_user_lines(std::string(input), "field.glsl", 10, "advice");
    require(!glsl::choose_entry(code.code(), {}, code.name()).empty(), "an entry has a name");
    code.annotation("bounds", 6);
    code.annotation("range", 2, "radius");
}

} // namespace isomarch::fuzz
