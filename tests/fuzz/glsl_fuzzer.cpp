#include "engine/field/glsl/compiler_log.hpp"
#include "engine/field/glsl/entry.hpp"
#include "engine/field/glsl/user_glsl.hpp"
#include "tests/fuzz/harness.hpp"

#include <algorithm>

// An input is a shader field. It is taken as far as the text that the driver would get.

namespace isomarch::fuzz {

void try_input(std::string_view input) {
    const UserGlsl code("field.glsl", input);
    const std::string joined = code.joined("#version 450\n", "map");
    const auto users = std::string_view(joined).substr(joined.size() - input.size() - 5);
    require(std::ranges::equal(input, users.substr(0, input.size()),
                               [](char a, char b) { return (a == '\n') == (b == '\n'); }),
            "every line keeps its place");
    glsl::with_user_lines(std::string(input), "field.glsl", 10, "advice");
    require(!glsl::choose_entry(code.code(), {}, code.name()).empty(), "an entry has a name");
    code.annotation("bounds", 6);
    code.annotation("range", 2, "radius");
}

} // namespace isomarch::fuzz
