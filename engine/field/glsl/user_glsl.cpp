#include "engine/field/glsl/user_glsl.hpp"

#include "compute/base/fail.hpp"
#include "engine/field/glsl/outline.hpp"
#include "engine/field/glsl/pasted_prelude.glsl.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <locale>
#include <regex>
#include <set>
#include <sstream>
#include <utility>

namespace isomarch {
namespace {

constexpr auto npos = std::string::npos;

struct ShadertoyInput {
    const char* type;
    const char* name;
    const char* initialiser = "";
};

/// Code divides by the resolution, so that one cannot be zero.
constexpr auto shadertoy_inputs =
    std::to_array<ShadertoyInput>({{"float", "iTime"},
                                   {"float", "iGlobalTime"},
                                   {"float", "iTimeDelta"},
                                   {"int", "iFrame"},
                                   {"float", "iFrameRate"},
                                   {"float", "iSampleRate"},
                                   {"vec3", "iResolution", " = vec3(800, 450, 1)"},
                                   {"vec4", "iMouse"},
                                   {"vec4", "iDate"},
                                   {"float[4]", "iChannelTime"},
                                   {"vec3[4]", "iChannelResolution"},
                                   {"sampler2D", "iChannel0"},
                                   {"sampler2D", "iChannel1"},
                                   {"sampler2D", "iChannel2"},
                                   {"sampler2D", "iChannel3"}});

/// Blanks the lines of one preprocessor directive, and returns them.
std::string take_directives(std::string& code, const std::string& directive) {
    const std::regex line("#[ \t]{0,9}" + directive + "\\b.{0,200}");
    std::string taken;
    const std::string original = code;
    for (std::sregex_iterator match(original.begin(), original.end(), line), end; match != end;
         ++match) {
        taken += match->str() + "\n";
        glsl::blank(code, match->position(), match->position() + match->length());
    }
    return taken;
}

bool mentions(std::string_view code, const std::string& identifier) {
    return std::regex_search(code.begin(), code.end(), std::regex("\\b" + identifier + "\\b"));
}

/// Tells a `map` of a point and more from the `map` that carries a number to another range.
bool takes_a_point(const std::string& code, const std::string& function) {
    return mentions(code, function + R"(\s{0,99}\(\s{0,99}(\w{1,9}\s{1,9}){0,3}vec3\s{1,99}\w)"
                                     R"(\w{0,99})");
}

/// The names of the functions that take one `vec3` and return a float, `vec2` or `vec4`. A `vec3`
/// result is a normal or a colour.
std::set<std::string> field_functions(const std::string& code) {
    // Bounded, since std::regex recurses for each character that it repeats.
    static const std::regex head(R"(\b(float|vec[24])\s{1,99}(\w{1,99})\s{0,99}\()"
                                 R"((\s{0,99}\w{1,9}\s){0,3}\s{0,99}vec3\s{1,99}\w{1,99}\s{0,99}\))"
                                 R"(\s{0,999}\{)");
    return {std::sregex_token_iterator(code.begin(), code.end(), head, 2), {}};
}

/// Leaves out those that only other field functions call, since they are parts of a scene. A
/// scene that a light or a shadow of one `vec3` calls stays, as the ray marcher calls it too.
std::vector<std::string> possible_scenes(const std::string& code,
                                         const std::set<std::string>& fields) {
    const std::vector<glsl::Function> functions = glsl::functions_in(code);
    std::set<std::string_view> parts;
    std::set<std::string_view> drawn;
    for (const auto& [name, body] : functions) {
        std::set<std::string_view> called = glsl::words_in(body);
        called.erase(name);
        (fields.contains(std::string(name)) ? parts : drawn).merge(called);
    }
    std::vector<std::string> scenes;
    std::set<std::string_view> seen;
    for (const glsl::Function& function : functions)
        if (const std::string name(function.name);
            fields.contains(name) && (drawn.contains(name) || !parts.contains(name)) &&
            seen.insert(function.name).second)
            scenes.push_back(name);
    return scenes;
}

bool is_customary_for_a_scene(const std::string& name) {
    static const std::regex names("map|(get|sd|map)?_?(scene|world)_?(sdf|dist(ance)?)?|"
                                  "get_?dist(ance)?|sdf|de",
                                  std::regex::icase);
    return std::regex_match(name, names);
}

/// Rewrites Mesa's "0:12(5):", NVIDIA's "0(12) :" and AMD's "ERROR: 0:12:" as "name:12:". Errors
/// beyond the user's last line are in our call of their function, and get `advice` instead.
std::string with_user_lines(const std::string& log, const std::string& name,
                            std::ptrdiff_t last_line, std::string_view advice) {
    static const std::regex place(R"(^(?:ERROR: )?\d+[:(](\d{1,9})(?:\(\d+\)|\) )?:)");
    std::istringstream lines(log);
    std::string result;
    for (std::string line; std::getline(lines, line);) {
        if (std::smatch match; std::regex_search(line, match, place)) {
            if (std::stoi(match.str(1)) > last_line)
                return formatted("{}\n{}:{}\n{}", result, name, match.suffix().str(), advice);
            result += formatted("\n{}:{}:{}", name, match.str(1), match.suffix().str());
        } else if (!result.empty() && line.starts_with(' ')) {
            result += "\n" + line;
        }
    }
    return result.empty() ? "\n" + log : result;
}

} // namespace

UserGlsl::UserGlsl(std::string name, std::string_view source)
    : name_(std::move(name)), source_(source), code_(glsl::without_comments(source_)) {}

std::string UserGlsl::choose_entry(const std::string& wanted) const {
    const std::set<std::string> fields = field_functions(code_);
    std::string name = wanted.empty() ? "map" : wanted;
    if (fields.contains(name))
        return name;
    const std::vector<std::string> scenes = possible_scenes(code_, fields);
    if (wanted.empty() && !takes_a_point(code_, name)) {
        if (scenes.size() == 1)
            return scenes.front();
        if (std::ranges::count_if(scenes, is_customary_for_a_scene) == 1)
            return *std::ranges::find_if(scenes, is_customary_for_a_scene);
    }
    // A macro, or a definition with a slip in it, which the compiler will explain better.
    if (std::regex_match(name, std::regex(R"(\w{1,99})")) && mentions(code_, name + "(?=\\s?\\()"))
        return name;
    if (scenes.empty())
        fail(ErrorCode::shader, "{} does not define float {}(vec3 p)", name_, name);
    fail(wanted.empty() ? ErrorCode::ambiguous : ErrorCode::shader,
         "{} does not define float {}(vec3 p); choose among {} with --entry", name_, name,
         fmt::join(scenes, ", "));
}

std::size_t UserGlsl::declaration_of(std::string_view uniform_name) const {
    const std::regex declaration(formatted(R"(\buniform\b[^;{{]{{0,300}}?\b({})\b)", uniform_name));
    std::smatch match;
    return std::regex_search(code_, match, declaration) ? match.position(1) : npos;
}

std::optional<std::vector<double>> UserGlsl::annotation(std::string_view key, std::size_t count,
                                                        std::string_view uniform_name) const {
    std::string text = source_;
    if (!uniform_name.empty()) {
        const std::size_t start = std::min(declaration_of(uniform_name), text.size());
        text = text.substr(start, text.find('\n', start) - start);
    }
    const std::regex comment(formatted(R"(//[ \t]{{0,99}}{}[ \t]?:(.{{0,300}}))", key),
                             std::regex::icase);
    std::smatch match;
    if (!std::regex_search(text, match, comment))
        return std::nullopt;

    std::string list = match.str(1);
    std::ranges::replace_if(list, [](char c) { return c == ',' || c == '(' || c == ')'; }, ' ');
    std::istringstream stream(list);
    stream.imbue(std::locale::classic());
    std::vector<double> numbers;
    for (double number = 0; stream >> number;)
        numbers.push_back(number);
    if (numbers.size() != count)
        fail(ErrorCode::bad_data, "{}: the comment '{}' must hold {} numbers", name_, match.str(),
             count);
    return numbers;
}

std::string UserGlsl::joined(std::string_view shader, std::string_view bridge) const {
    std::string code = glsl::needed_by(bridge, code_);
    take_directives(code, "version");
    const std::string extensions = take_directives(code, "extension");

    std::string inputs;
    for (const auto& [type, input, initialiser] : shadertoy_inputs) {
        const std::regex definition(
            formatted(R"(\b(define|float|int|vec[234]|sampler\w{{1,9}})\s{{1,99}}{}\b)", input));
        if (mentions(code, input) && !std::regex_search(code, definition))
            inputs += formatted("uniform {} {}{};\n", type, input, initialiser);
    }

    const std::size_t after_version = shader.find('\n') + 1;
    return formatted("{}{}{}{}{}#line 1\n{}\n{}\n", shader.substr(0, after_version), extensions,
                     shader.substr(after_version), shaders::pasted_prelude_glsl, inputs, code,
                     bridge);
}

gl::Program UserGlsl::compile(gl::Device& device, const std::string& pass, std::string_view shader,
                              std::string_view bridge, std::string_view advice) const {
    try {
        return {device, GL_COMPUTE_SHADER, pass, joined(shader, bridge)};
    } catch (const Error& error) {
        if (error.code() != ErrorCode::shader)
            throw;
        fail(ErrorCode::shader, "{} does not compile:{}", name_,
             with_user_lines(error.what(), name_, std::ranges::count(code_, '\n') + 1, advice));
    }
}

} // namespace isomarch
