#include "compute/base/platform.hpp"

#include <dlfcn.h>
#include <sys/mman.h>
#include <unistd.h>

#include <clocale>
#include <csignal>
#include <cstdlib>
#include <memory>

namespace isomarch::platform {
namespace {

[[maybe_unused]] void advise(void* memory, std::size_t size, int advice) {
    constexpr std::size_t least_worth_a_call = std::size_t{2} << 20;
    const auto page = std::size_t(sysconf(_SC_PAGESIZE));
    if (size >= least_worth_a_call && std::align(page, page, memory, size))
        madvise(memory, size / page * page, advice);
}

} // namespace

bool is_terminal(std::FILE* stream) {
    return isatty(fileno(stream)) != 0;
}

void catch_interrupts(void (*handler)(int)) {
    std::signal(SIGINT, handler);
    std::signal(SIGTERM, handler);
    if (std::signal(SIGHUP, handler) == SIG_IGN) // Under nohup.
        std::signal(SIGHUP, SIG_IGN);
    std::signal(SIGXFSZ, SIG_IGN);
}

PlainLocale::PlainLocale() : previous_(uselocale(newlocale(LC_ALL_MASK, "C", nullptr))) {}

PlainLocale::~PlainLocale() {
    freelocale(uselocale(static_cast<locale_t>(previous_)));
}

const char* home_folder() {
    return std::getenv("HOME");
}

Function egl_function(const char* name) {
    // Never closed: drivers leave threads and exit handlers that point into the library.
    static void* const library = dlopen("libEGL.so.1", RTLD_NOW | RTLD_LOCAL);
    return library ? reinterpret_cast<Function>(dlsym(library, name)) : nullptr;
}

void prefer_large_pages([[maybe_unused]] void* memory, [[maybe_unused]] std::size_t size) {
#ifdef MADV_HUGEPAGE
    advise(memory, size, MADV_HUGEPAGE);
#endif
}

void map_pages_now([[maybe_unused]] void* memory, [[maybe_unused]] std::size_t size) {
#ifdef MADV_POPULATE_WRITE
    advise(memory, size, MADV_POPULATE_WRITE);
#endif
}

} // namespace isomarch::platform
