#include "engine/extract/user_glsl.hpp"

#include "compute/base/fail.hpp"
#include "engine/extract/pasted_prelude.glsl.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <locale>
#include <regex>
#include <sstream>
#include <utility>

namespace isomarch {
namespace {

constexpr auto npos = std::string::npos;

constexpr auto shadertoy_inputs =
    std::to_array<std::pair<const char*, const char*>>({{"float", "iTime"},
                                                        {"float", "iTimeDelta"},
                                                        {"int", "iFrame"},
                                                        {"vec3", "iResolution"},
                                                        {"vec4", "iMouse"},
                                                        {"vec4", "iDate"},
                                                        {"sampler2D", "iChannel0"},
                                                        {"sampler2D", "iChannel1"},
                                                        {"sampler2D", "iChannel2"},
                                                        {"sampler2D", "iChannel3"}});

void blank(std::string& text, std::size_t first, std::size_t end) {
    for (std::size_t i = first; i < std::min(end, text.size()); ++i)
        if (text[i] != '\n')
            text[i] = ' ';
}

std::string without_comments(std::string text) {
    for (std::size_t at = text.find('/'); at != npos; at = text.find('/', at + 1)) {
        if (text.compare(at, 2, "//") == 0)
            blank(text, at, text.find('\n', at));
        else if (text.compare(at, 2, "/*") == 0)
            blank(text, at, std::min(text.find("*/", at + 2), text.size()) + 2);
    }
    if (constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
        text.starts_with(byte_order_mark))
        blank(text, 0, byte_order_mark.size());
    return text;
}

/// Blanks the lines of one preprocessor directive, and returns them.
std::string take_directives(std::string& code, const std::string& directive) {
    const std::regex line("#[ \t]{0,9}" + directive + "\\b.{0,200}");
    std::string taken;
    const std::string original = code;
    for (std::sregex_iterator match(original.begin(), original.end(), line), end; match != end;
         ++match) {
        taken += match->str() + "\n";
        blank(code, match->position(), match->position() + match->length());
    }
    return taken;
}

bool mentions(std::string_view code, const std::string& identifier) {
    return std::regex_search(code.begin(), code.end(), std::regex("\\b" + identifier + "\\b"));
}

struct Function {
    std::string name;
    std::string_view body;
};

/// The functions that take one `vec3` and return a float or a vector of floats.
std::vector<Function> field_functions(const std::string& code) {
    // Bounded, since std::regex recurses for each character that it repeats.
    static const std::regex head(R"(\b(float|vec[234])\s{1,99}(\w{1,99})\s{0,99}\()"
                                 R"((\s{0,99}\w{1,9}\s){0,3}\s{0,99}vec3\s{1,99}\w{1,99}\s{0,99}\))"
                                 R"(\s{0,999}\{)");
    std::vector<Function> functions;
    for (std::sregex_iterator match(code.begin(), code.end(), head), end; match != end; ++match) {
        const std::size_t first = match->position() + match->length();
        std::size_t last = first;
        for (int depth = 1; depth > 0 && last < code.size(); ++last)
            depth += int(code[last] == '{') - int(code[last] == '}');
        // A vec3 result is a normal or a colour.
        if (match->str(1) != "vec3")
            functions.push_back(
                {match->str(2), std::string_view(code).substr(first, last - first)});
    }
    return functions;
}

/// Rewrites Mesa's "0:12(5):", NVIDIA's "0(12) :" and AMD's "ERROR: 0:12:" as "name:12:".
std::string with_user_lines(const std::string& log, const std::string& name) {
    static const std::regex place(R"(^(?:ERROR: )?\d+[:(](\d+)(?:\(\d+\)|\) )?:)");
    std::istringstream lines(log);
    std::string result;
    for (std::string line; std::getline(lines, line);) {
        if (std::smatch match; std::regex_search(line, match, place))
            result += fmt::format("\n{}:{}:{}", name, match.str(1), match.suffix().str());
        else if (!result.empty() && line.starts_with(' '))
            result += "\n" + line;
    }
    return result.empty() ? "\n" + log : result;
}

} // namespace

UserGlsl::UserGlsl(std::string name, std::string_view source)
    : name_(std::move(name)), source_(source), code_(without_comments(source_)) {}

std::string UserGlsl::choose_entry(const std::string& wanted) const {
    const std::vector<Function> functions = field_functions(code_);
    std::string name = wanted.empty() ? "map" : wanted;
    std::vector<std::string> outermost;
    for (const Function& function : functions) {
        if (function.name == name)
            return name;
        const auto calls_it = [&](const Function& other) {
            return &other != &function && mentions(other.body, function.name);
        };
        if (std::ranges::none_of(functions, calls_it))
            outermost.push_back(function.name);
    }
    // A macro, or a definition with a slip in it, which the compiler will explain better.
    if (std::regex_match(name, std::regex(R"(\w{1,99})")) &&
        mentions(code_, name + "(?=\\s?\\()") && (!wanted.empty() || outermost.size() != 1))
        return name;
    if (outermost.empty())
        fail(ErrorCode::shader, "{} does not define float {}(vec3 p)", name_, name);
    if (!wanted.empty() || outermost.size() > 1)
        fail(wanted.empty() ? ErrorCode::ambiguous : ErrorCode::shader,
             "{} does not define float {}(vec3 p); choose among {} with --entry", name_, name,
             fmt::join(outermost, ", "));
    return outermost.front();
}

std::size_t UserGlsl::declaration_of(std::string_view uniform_name) const {
    const std::regex declaration(
        fmt::format(R"(\buniform\b[^;{{]{{0,300}}?\b({})\b)", uniform_name));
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
    const std::regex comment(fmt::format(R"(//[ \t]{{0,99}}{}[ \t]?:(.{{0,300}}))", key),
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

gl::Program UserGlsl::compile(gl::Device& device, const std::string& pass, std::string_view shader,
                              std::string_view bridge) const {
    std::string code = code_;
    take_directives(code, "version");
    const std::string extensions = take_directives(code, "extension");

    std::string inputs;
    for (const auto& [type, input] : shadertoy_inputs) {
        const std::regex definition(fmt::format(R"((define|{})\s{{1,99}}{}\b)", type, input));
        if (mentions(code, input) && !std::regex_search(code, definition))
            inputs += fmt::format("uniform {} {};\n", type, input);
    }

    const std::size_t after_version = shader.find('\n') + 1;
    const std::string text = fmt::format(
        "{}{}{}{}{}#line 1\n{}\n{}\n", shader.substr(0, after_version), extensions,
        shader.substr(after_version), shaders::pasted_prelude_glsl, inputs, code, bridge);
    try {
        return {device, GL_COMPUTE_SHADER, pass, text};
    } catch (const Error& error) {
        fail(ErrorCode::shader, "{} does not compile:{}", name_,
             with_user_lines(error.what(), name_));
    }
}

} // namespace isomarch
