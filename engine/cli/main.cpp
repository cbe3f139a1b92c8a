#include "engine/cli/commands.hpp"

#include <cstdio>
#include <exception>
#include <new>

namespace {

template <typename Command>
int execute(const Command& command) {
    isomarch::cli::run(command);
    return 0;
}

int execute(const isomarch::cli::Exit& exit) {
    return exit.status;
}

int report_failure(const char* cause) noexcept {
    std::fprintf(stderr, "isomarch: %s\n", cause);
    return 1;
}

} // namespace

int main(int count, char** arguments) try {
    const int status = std::visit([](const auto& command) { return execute(command); },
                                  isomarch::cli::parse_arguments(count, arguments));
    const bool is_printed = std::fflush(stdout) == 0 && std::ferror(stdout) == 0;
    return is_printed ? status : report_failure("cannot write to standard output");
} catch (const std::bad_alloc&) {
    return report_failure("out of memory");
} catch (const std::exception& error) {
    return report_failure(error.what());
}
