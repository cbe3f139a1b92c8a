#include "engine/field/glsl/user_glsl.hpp"

#include "compute/base/fail.hpp"
#include "engine/field/glsl/compiler_log.hpp"
#include "engine/field/glsl/outline.hpp"
#include "engine/field/glsl/pasted_prelude.glsl.hpp"

#include <algorithm>
#include <array>
#include <locale>
#include <set>
#include <sstream>
#include <utility>

namespace isomarch {
namespace {

using glsl::Token;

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

/// Declarations of the inputs that the code uses and does not define.
std::string missing_inputs(std::string_view code) {
    std::set<Token> used;
    std::set<Token> defined;
    Token previous;
    for (const Token token : glsl::tokens_of(code)) {
        const bool is_defined =
            glsl::is_one_of(previous, {"define", "float", "int", "vec2", "vec3", "vec4"}) ||
            previous.starts_with("sampler");
        if (token.starts_with('i'))
            (is_defined ? defined : used).insert(token);
        previous = token;
    }
    std::string declarations;
    for (const auto& [type, name, initialiser] : shadertoy_inputs)
        if (used.contains(name) && !defined.contains(name))
            declarations += formatted("uniform {} {}{};\n", type, name, initialiser);
    return declarations;
}

/// The first comment like `// key: ...`, in either case, up to the end of its line.
std::string_view comment_with(std::string_view key, std::string_view text) {
    const auto is_same_letter = [](char given, char lower) { return (given | ' ') == lower; };
    const auto skip_blanks = [](std::string_view& rest) {
        rest.remove_prefix(std::min(rest.find_first_not_of(" \t"), rest.size()));
    };
    for (std::size_t at = text.find("//"); at != std::string::npos; at = text.find("//", at + 1)) {
        std::string_view rest = text.substr(at + 2);
        skip_blanks(rest);
        if (!std::ranges::equal(rest.substr(0, key.size()), key, is_same_letter))
            continue;
        rest.remove_prefix(key.size());
        skip_blanks(rest);
        if (rest.starts_with(':'))
            return text.substr(at, text.find_first_of("\r\n", at) - at);
    }
    return {};
}

/// Up to the first word that is none.
std::vector<double> numbers_in(std::string_view comment) {
    std::string list(comment.substr(comment.find(':') + 1));
    std::ranges::replace_if(list, [](char c) { return c == ',' || c == '(' || c == ')'; }, ' ');
    std::istringstream stream(list);
    stream.imbue(std::locale::classic());
    std::vector<double> numbers;
    for (double number = 0; stream >> number;)
        numbers.push_back(number);
    return numbers;
}

/// Code for WebGL 1 defines functions that GLSL has since gained, which Vulkan's GLSL refuses. They
/// are renamed from their definitions on, which an #if may leave out. `code` has blanks in places.
std::string with_own_built_ins(std::string code, std::string_view original) {
    std::map<std::size_t, std::string, std::greater<>> before_lines;
    for (const glsl::Function& function : glsl::functions_in(original))
        if (glsl::is_one_of(function.name,
                            {"acosh", "asinh", "atanh", "cosh", "determinant", "fma", "inverse",
                             "isinf", "isnan", "modf", "outerProduct", "round", "roundEven", "sinh",
                             "tanh", "transpose", "trunc"}))
            before_lines[code.rfind('\n', glsl::position_in(original, function.name)) + 1] +=
                formatted("#ifdef VULKAN\n#define {0} isomarch_own_{0}\n#endif\n", function.name);
    if (before_lines.empty())
        return code;
    // A #line that is left out has no effect, so there is another where the code resumes.
    for (const auto& [directive, text] : glsl::directives_of(original))
        if (glsl::is_one_of(directive, {"elif", "else", "endif"}))
            before_lines[code.find('\n', glsl::position_in(original, text)) + 1];
    for (const auto& [start, lines] : before_lines)
        code.insert(start, formatted("{}#line {}\n", lines,
                                     std::ranges::count(original.substr(0, start), '\n') + 1));
    return code;
}

} // namespace

UserGlsl::UserGlsl(std::string name, std::string_view source)
    : name_(std::move(name)), source_(source), code_(glsl::without_comments(source_)) {
    bool is_in_declaration = false;
    for (const Token token : glsl::tokens_of(code_)) {
        if (glsl::is_one_of(token, {"uniform", ";", "{"}))
            is_in_declaration = token == "uniform";
        else if (is_in_declaration)
            uniform_words_.emplace(token, glsl::position_in(code_, token));
    }
}

std::size_t UserGlsl::declaration_of(std::string_view uniform_name) const {
    const auto found = uniform_words_.find(uniform_name);
    return found == uniform_words_.end() ? std::string::npos : found->second;
}

std::optional<std::vector<double>> UserGlsl::annotation(std::string_view key, std::size_t count,
                                                        std::string_view uniform_name) const {
    std::string_view text = source_;
    if (!uniform_name.empty()) {
        text.remove_prefix(std::min(declaration_of(uniform_name), text.size()));
        text = text.substr(0, text.find('\n'));
    }
    const std::string_view comment = comment_with(key, text);
    if (comment.empty())
        return std::nullopt;

    std::vector<double> numbers = numbers_in(comment);
    if (numbers.size() != count)
        fail(ErrorCode::bad_data, "{}: the comment '{}' must hold {} numbers", name_,
             comment.substr(0, 300), count);
    return numbers;
}

std::optional<double> UserGlsl::stated_number(std::string_view key) const {
    const std::string_view comment = comment_with(key, source_);
    std::istringstream stream(std::string(comment.substr(comment.find(':') + 1)) + ' ');
    stream.imbue(std::locale::classic());
    double number = 0;
    const bool is_a_word = stream >> number && (stream.peek() == ' ' || stream.peek() == '\t');
    return is_a_word && number > 0 ? std::optional(number) : std::nullopt;
}

std::string UserGlsl::joined(std::string_view shader, std::string_view bridge) const {
    const std::string needed = glsl::needed_by(bridge, code_);
    std::string code = needed;
    std::string extensions;
    for (const auto& [directive, text] : glsl::directives_of(needed)) {
        if (directive == "extension")
            (extensions += text) += '\n';
        if (directive == "extension" || directive == "version")
            glsl::blank(code, needed, text);
    }

    const std::size_t after_version = shader.find('\n') + 1;
    return formatted("{}{}{}{}{}#line 1\n{}\n{}\n", shader.substr(0, after_version), extensions,
                     shader.substr(after_version), shaders::pasted_prelude_glsl,
                     missing_inputs(code), with_own_built_ins(code, code_), bridge);
}

std::unique_ptr<gpu::Program> UserGlsl::compile(gpu::Device& device, const std::string& pass,
                                                std::string_view shader,
                                                std::span<const std::string> defines,
                                                std::string_view bridge,
                                                std::string_view advice) const {
    try {
        return device.compile({pass, joined(shader, bridge), defines, true});
    } catch (const Error& error) {
        if (error.code() != ErrorCode::shader)
            throw;
        fail(ErrorCode::shader, "{} does not compile:{}", name_,
             glsl::with_user_lines(error.what(), name_, std::ranges::count(code_, '\n') + 1,
                                   advice));
    }
}

} // namespace isomarch
