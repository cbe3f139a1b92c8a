#include "engine/field/glsl/outline.hpp"

#include <algorithm>
#include <map>
#include <ranges>
#include <set>

namespace isomarch::glsl {
namespace {

/// The name in a head such as `float map(vec3 p)`. Empty for a struct's, a block's or a macro's.
Token function_name(Tokens head) {
    if (head.empty() || head.back() != ")")
        return {};
    auto through_parenthesis = head.size();
    while (through_parenthesis > 0 && head[through_parenthesis - 1] != "(")
        --through_parenthesis;
    const bool has_type_and_name = through_parenthesis >= 3;
    return has_type_and_name && is_word(head[through_parenthesis - 2])
               ? head[through_parenthesis - 2]
               : Token();
}

/// Empties the bodies of functions, but for the directives in them, which reach further.
std::string as_prototypes(std::string_view code, const std::vector<Function>& functions) {
    std::string text(code);
    for (const Function& function : functions) {
        for (const Token token : statement_tokens_of(function.body))
            blank(text, code, token);
        text[position_in(code, function.body)] = ';';
    }
    return text;
}

std::vector<Function> out_of_reach(std::string_view caller, std::string_view code) {
    std::vector<Function> functions = functions_in(code);
    // Macros and the initialisers of globals may call functions too.
    std::string outside = as_prototypes(code, functions);
    std::map<Token, std::vector<Function>> unreached;
    for (const Function& function : functions) {
        unreached[function.name].push_back(function);
        blank(outside, code, function.name);
    }
    for (std::vector<std::string_view> callers{caller, outside}; !callers.empty();) {
        const std::vector<Token> called = tokens_of(callers.back());
        callers.pop_back();
        for (const Token word : called)
            if (const auto overloads = unreached.extract(word))
                for (const Function& function : overloads.mapped())
                    callers.push_back(function.body);
    }
    std::erase_if(functions,
                  [&](const Function& function) { return !unreached.contains(function.name); });
    return functions;
}

/// Where the qualifiers begin that end at `end`, such as `layout(location = 0) flat`.
Tokens::iterator start_of_qualifiers(Tokens tokens, Tokens::iterator end) {
    while (end != tokens.begin() &&
           is_one_of(end[-1], {"flat", "smooth", "noperspective", "centroid", "invariant"}))
        --end;
    if (end == tokens.begin() || end[-1] != ")")
        return end;
    const auto inside = std::find(std::reverse_iterator(end), tokens.rend(), "(").base();
    return inside - tokens.begin() >= 2 && inside[-2] == "layout" ? inside - 2 : end;
}

/// Also those that a macro holds. Only a declaration has nothing but names up to its semicolon; a
/// parameter does not.
std::string without_stage_variables(std::string_view code) {
    std::string text(code);
    const std::vector<Token> all = tokens_of(code);
    const Tokens tokens(all);
    for (auto token = tokens.begin(); token != tokens.end();) {
        if (!is_one_of(*token, {"in", "out", "varying"})) {
            ++token;
            continue;
        }
        const auto end = std::find_if_not(token, tokens.end(),
                                          [](Token next) { return is_word(next) || next == ","; });
        if (end != tokens.end() && *end == ";")
            blank(text, code, text_between(*start_of_qualifiers(tokens, token), *end));
        token = end;
    }
    return text;
}

} // namespace

std::vector<Function> functions_in(std::string_view code) {
    const std::vector<Token> tokens = statement_tokens_of(code);
    std::vector<Function> functions;
    auto head = tokens.begin();
    auto body = head;
    int depth = 0;
    for (auto token = head; token != tokens.end(); ++token) {
        if (*token == "{" && depth++ == 0)
            body = token;
        // A brace too many, as the branches of an #if can have, closes nothing.
        const bool closes = *token == "}" && depth > 0;
        depth -= closes ? 1 : 0;
        if (closes && depth == 0)
            if (const Token name = function_name({head, body}); !name.empty())
                functions.push_back({name, text_between(*body, *token)});
        if (depth == 0 && is_one_of(*token, {";", "}"}))
            head = token + 1;
    }
    return functions;
}

std::string needed_by(std::string_view caller, std::string_view code) {
    // Pasted tokens hide calls, and braces that only pair up after an #if hide where functions end.
    const std::vector<Token> tokens = statement_tokens_of(code);
    const bool is_plain = code.find("##") == std::string_view::npos &&
                          std::ranges::count(tokens, "{") == std::ranges::count(tokens, "}");
    if (!is_plain)
        return without_stage_variables(code);
    return without_stage_variables(as_prototypes(code, out_of_reach(caller, code)));
}

} // namespace isomarch::glsl
