#include "compute/base/system/platform.hpp"
#include "engine/cli/commands.hpp"
#include "engine/options/messages.hpp"

#include <cstdio>
#include <exception>

namespace {

using namespace isomarch;

int report_failure(const char* cause, const char* way_out = "") noexcept {
    std::fprintf(stderr, "isomarch: %s%s\n", cause, way_out);
    return 1;
}

template <typename Command>
int execute(const Command& command) try {
    if constexpr (std::is_same_v<Command, cli::CheckCommand>)
        return cli::run(command) ? 0 : 1;
    else
        cli::run(command);
    return 0;
} catch (const std::exception& failure) {
    const bool can_take_less =
        flags::is_out_of_memory(failure) && requires { command.job.memory_limit; };
    return report_failure(flags::message_of(failure).c_str(),
                          can_take_less
                              ? "; a lower --memory-limit takes less, except for finishing, "
                                "which holds the mesh whole"
                              : "");
}

int execute(const cli::Exit& exit) {
    return exit.status;
}

} // namespace

int main(int count, char** arguments) try {
    platform::write_utf8_to_terminal();
    const int status = std::visit([](const auto& command) { return execute(command); },
                                  cli::parse_arguments(count, arguments));
    const bool is_printed = std::fflush(stdout) == 0 && std::ferror(stdout) == 0;
    return is_printed ? status : report_failure("cannot write to standard output");
} catch (const std::exception& error) {
    return report_failure(error.what());
}
