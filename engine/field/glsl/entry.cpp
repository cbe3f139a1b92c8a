#include "engine/field/glsl/entry.hpp"

#include "compute/base/fail.hpp"
#include "engine/field/glsl/outline.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <set>

namespace isomarch::glsl {
namespace {

/// What follows a head's first parameter if that is a `vec3`, as in `map(const in vec3 p`.
Tokens after_point(Tokens from_name) {
    if (from_name.size() < 2 || from_name[1] != "(")
        return {};
    const Tokens parameters = from_name.subspan(2);
    const auto end = std::ranges::find_if_not(parameters, is_word);
    const bool is_point = end - parameters.begin() >= 2 && end[-2] == "vec3";
    return is_point ? Tokens(end, parameters.end()) : Tokens();
}

/// Whether these begin the definition of a function of one `vec3`.
bool defines_point_function(Tokens from_name) {
    const Tokens rest = after_point(from_name);
    return rest.size() >= 2 && rest[0] == ")" && rest[1] == "{";
}

/// Whether `holds` is true of the tokens from any mention of `name` on.
template <typename Predicate>
bool any_mention(Tokens tokens, std::string_view name, const Predicate& holds) {
    for (; !tokens.empty(); tokens = tokens.subspan(1))
        if (tokens.front() == name && holds(tokens))
            return true;
    return false;
}

/// The names of the functions that take one `vec3` and return a float, `vec2` or `vec4`. A `vec3`
/// result is a normal or a colour.
std::set<Token> field_functions(Tokens tokens) {
    std::set<Token> names;
    for (; !tokens.empty(); tokens = tokens.subspan(1))
        if (is_one_of(tokens.front(), {"float", "vec2", "vec4"}) &&
            defines_point_function(tokens.subspan(1)))
            names.insert(tokens[1]);
    return names;
}

/// Leaves out those that only other field functions call, since they are parts of a scene. A
/// scene that a light or a shadow of one `vec3` calls stays, as the ray marcher calls it too.
std::vector<Token> possible_scenes(std::string_view code, std::set<Token> fields) {
    const std::vector<Function> functions = functions_in(code);
    std::set<Token> parts;
    std::set<Token> drawn;
    for (const auto& [name, body] : functions)
        for (const Token called : tokens_of(body))
            if (called != name && fields.contains(called))
                (fields.contains(name) ? parts : drawn).insert(called);
    std::vector<Token> scenes;
    for (const Function& function : functions)
        if ((drawn.contains(function.name) || !parts.contains(function.name)) &&
            fields.erase(function.name) > 0)
            scenes.push_back(function.name);
    return scenes;
}

/// Such as `sceneSDF`, `get_world_dist`, `GetDist` and `DE`.
bool is_customary_for_a_scene(Token name) {
    std::string letters;
    for (const char c : name)
        if (c != '_')
            letters += c >= 'A' && c <= 'Z' ? char(c - 'A' + 'a') : c;
    for (const std::string_view subject : {"scene", "world"})
        if (const std::size_t at = letters.find(subject); at != std::string::npos)
            return is_one_of(letters.substr(0, at), {"", "get", "sd", "map"}) &&
                   is_one_of(letters.substr(at + subject.size()), {"", "sdf", "dist", "distance"});
    return is_one_of(letters, {"map", "getdist", "getdistance", "sdf", "de"});
}

} // namespace

bool defines_color(std::string_view code) {
    return any_mention(tokens_of(code), "color", defines_point_function);
}

std::string choose_entry(std::string_view code, const std::string& wanted, std::string_view file) {
    const std::vector<Token> tokens = tokens_of(code);
    const std::set<Token> fields = field_functions(tokens);
    std::string name = wanted.empty() ? "map" : wanted;
    if (fields.contains(name))
        return name;
    const std::vector<Token> scenes = possible_scenes(code, fields);
    // Tells a `map` of a point and more from the `map` that carries a number to another range.
    const auto takes_a_point = [](Tokens from_name) { return !after_point(from_name).empty(); };
    if (wanted.empty() && !any_mention(tokens, name, takes_a_point)) {
        if (scenes.size() == 1)
            return std::string(scenes.front());
        if (std::ranges::count_if(scenes, is_customary_for_a_scene) == 1)
            return std::string(*std::ranges::find_if(scenes, is_customary_for_a_scene));
    }
    // A macro, or a definition with a slip in it, which the compiler will explain better.
    const auto is_called = [](Tokens from_name) {
        return from_name.size() > 1 && from_name[1] == "(";
    };
    if (is_word(name) && any_mention(tokens, name, is_called))
        return name;
    if (scenes.empty())
        fail(ErrorCode::shader, "{} does not define float {}(vec3 p)", file, name);
    fail(wanted.empty() ? ErrorCode::ambiguous : ErrorCode::shader,
         "{} does not define float {}(vec3 p); choose among {} with `ShaderOptions::entry`", file,
         name, fmt::join(scenes, ", "));
}

} // namespace isomarch::glsl
