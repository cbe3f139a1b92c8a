#include "engine/field/glsl/compiler_log.hpp"

#include "compute/base/formatted.hpp"

#include <cstdio>
#include <optional>
#include <sstream>

namespace isomarch::glsl {
namespace {

struct Complaint {
    int line;
    std::string text;
};

std::optional<Complaint> complaint_in(const std::string& log_line) {
    // Mesa's "0:12(5):", NVIDIA's "0(12) :" and AMD's "ERROR: 0:12:".
    for (const char* const place :
         {"%*9d:%9d(%*9d):%n", "%*9d(%9d) :%n", "%*9d:%9d:%n", "ERROR: %*9d:%9d:%n"}) {
        int line = 0;
        int length = 0;
        // NOLINTNEXTLINE(bugprone-unchecked-string-to-number-conversion): nine digits always fit.
        if (std::sscanf(log_line.c_str(), place, &line, &length) == 1 && length > 0)
            return Complaint{line, log_line.substr(length)};
    }
    return std::nullopt;
}

/// Mesa announces candidates also where it has none to list. Each would be an indented line.
std::string without_empty_lists(std::string text) {
    constexpr std::string_view announcement = "; candidates are:";
    for (std::size_t at = 0; (at = text.find(announcement, at)) != std::string::npos; ++at) {
        const std::size_t end = at + announcement.size();
        if (text.find("error:  ", end) >= text.find('\n', end + 1))
            text.erase(at, announcement.size());
    }
    return text;
}

} // namespace

std::string with_user_lines(const std::string& log, std::string_view file, std::ptrdiff_t last_line,
                            std::string_view advice) {
    std::istringstream lines(log);
    std::string result;
    for (std::string line; std::getline(lines, line);) {
        if (!result.empty() && line.find(": compilation terminated") != std::string::npos)
            break; // glslang's way to end.
        if (const std::optional<Complaint> complaint = complaint_in(line)) {
            if (complaint->line > last_line)
                return without_empty_lists(
                    formatted("{}\n{}:{}\n{}", result, file, complaint->text, advice));
            result += formatted("\n{}:{}:{}", file, complaint->line, complaint->text);
        } else if (!result.empty() && line.starts_with(' ')) {
            result += "\n" + line;
        }
    }
    return without_empty_lists(result.empty() ? "\n" + log : result);
}

} // namespace isomarch::glsl
