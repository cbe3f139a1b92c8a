#include "engine/field/glsl/outline.hpp"

#include <algorithm>
#include <map>
#include <regex>

namespace isomarch::glsl {
namespace {

constexpr auto npos = std::string::npos;
constexpr std::string_view spaces = " \t\r\n";
constexpr std::string_view letters =
    "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_";

std::string without_directives(std::string_view code) {
    std::string text(code);
    for (std::size_t at = text.find('#'); at != npos; at = text.find('#', at)) {
        std::size_t end = text.find('\n', at);
        while (end != npos && text[text.find_last_not_of('\r', end - 1)] == '\\')
            end = text.find('\n', end + 1);
        blank(text, at, end);
    }
    return text;
}

std::string_view trimmed_end(std::string_view text) {
    return text.substr(0, text.find_last_not_of(spaces) + 1);
}

/// The name in a head such as `float map(vec3 p)`. Empty for a struct's, a block's or a macro's.
std::string_view function_name(std::string_view head) {
    if (!trimmed_end(head).ends_with(')'))
        return {};
    head = trimmed_end(head.substr(0, head.rfind('(')));
    const std::size_t first = head.find_last_not_of(letters) + 1;
    const bool has_type = !trimmed_end(head.substr(0, first)).empty();
    return has_type ? head.substr(first) : std::string_view();
}

std::size_t position_in(std::string_view whole, std::string_view part) {
    return std::size_t(part.data() - whole.data());
}

/// Empties the bodies of functions, but for the directives in them, which reach further.
std::string as_prototypes(std::string_view code, const std::vector<Function>& functions) {
    const std::string statements = without_directives(code);
    std::string text(code);
    for (const Function& function : functions) {
        const std::size_t first = position_in(code, function.body);
        for (std::size_t at = first; at < first + function.body.size(); ++at)
            if (statements[at] == code[at])
                blank(text, at, at + 1);
        text[first] = ';';
    }
    return text;
}

std::vector<Function> out_of_reach(std::string_view caller, std::string_view code) {
    std::vector<Function> functions = functions_in(code);
    // Macros and the initialisers of globals may call functions too.
    std::string outside = as_prototypes(code, functions);
    std::map<std::string_view, std::vector<Function>> unreached;
    for (const Function& function : functions) {
        unreached[function.name].push_back(function);
        const std::size_t first = position_in(code, function.name);
        blank(outside, first, first + function.name.size());
    }
    for (std::vector<std::string_view> callers{caller, outside}; !callers.empty();) {
        const std::set<std::string_view> called = words_in(callers.back());
        callers.pop_back();
        for (const std::string_view word : called)
            if (const auto overloads = unreached.extract(word))
                for (const Function& function : overloads.mapped())
                    callers.push_back(function.body);
    }
    std::erase_if(functions,
                  [&](const Function& function) { return !unreached.contains(function.name); });
    return functions;
}

std::string without_stage_variables(const std::string& code) {
    // Only a declaration ends in a semicolon with no parenthesis before it; a parameter does not.
    static const std::regex declaration(
        R"((layout\s{0,9}\([^)]{0,99}\)\s{0,9})?\b((flat|smooth|noperspective)\s{1,9})?)"
        R"((in|out|varying)\s[\w\s,]{1,200};)");
    std::string text = code;
    for (std::sregex_iterator match(code.begin(), code.end(), declaration), end; match != end;
         ++match)
        blank(text, match->position(), match->position() + match->length());
    return text;
}

} // namespace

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
    for (const std::string_view unseen : {"\xEF\xBB\xBF", "\xC2\xA0"})
        for (std::size_t at = text.find(unseen); at != npos; at = text.find(unseen, at))
            blank(text, at, at + unseen.size());
    return text;
}

std::set<std::string_view> words_in(std::string_view code) {
    std::set<std::string_view> words;
    for (std::size_t first = code.find_first_of(letters); first != npos;) {
        const std::size_t end = code.find_first_not_of(letters, first);
        words.insert(code.substr(first, end - first));
        first = code.find_first_of(letters, end);
    }
    return words;
}

std::vector<Function> functions_in(std::string_view code) {
    const std::string statements = without_directives(code);
    std::vector<Function> functions;
    std::size_t head = 0;
    std::size_t body = 0;
    int depth = 0;
    for (std::size_t at = 0; at < statements.size(); ++at) {
        if (statements[at] == '{' && depth++ == 0)
            body = at;
        if (statements[at] == '}' && --depth == 0) {
            const auto name = function_name(std::string_view(statements).substr(head, body - head));
            if (!name.empty())
                functions.push_back({code.substr(position_in(statements, name), name.size()),
                                     code.substr(body, at + 1 - body)});
        }
        if (depth == 0 && (statements[at] == ';' || statements[at] == '}'))
            head = at + 1;
    }
    return functions;
}

std::string needed_by(std::string_view caller, const std::string& code) {
    // Pasted tokens hide calls, and braces that only pair up after an #if hide where functions end.
    const std::string statements = without_directives(code);
    const bool is_plain = code.find("##") == npos && std::ranges::count(statements, '{') ==
                                                         std::ranges::count(statements, '}');
    return without_stage_variables(is_plain ? as_prototypes(code, out_of_reach(caller, code))
                                            : code);
}

} // namespace isomarch::glsl
