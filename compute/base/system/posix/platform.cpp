#include "compute/base/system/platform.hpp"

#include "compute/base/system/draft_file.hpp"

#include <dlfcn.h>
#include <sys/mman.h>
#include <sys/time.h>
#include <unistd.h>

#include <array>
#include <atomic>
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

std::atomic<bool> interrupted = false;
std::string_view words_at_the_end;

void end_process(int /*signal*/) {
    remove_named_drafts();
    [[maybe_unused]] const auto written =
        write(STDERR_FILENO, words_at_the_end.data(), words_at_the_end.size());
    _exit(EXIT_FAILURE);
}

void on_interrupt(int signal) {
    if (interrupted.exchange(true))
        end_process(signal);
    std::signal(SIGALRM, end_process);
    const itimerval half_a_second{.it_interval = {}, .it_value = {.tv_sec = 0, .tv_usec = 500'000}};
    setitimer(ITIMER_REAL, &half_a_second, nullptr);
}

} // namespace

/// A terminal takes the bytes as they are.
void write_utf8_to_terminal() {}

bool is_terminal(std::FILE* stream) {
    return isatty(fileno(stream)) != 0;
}

void catch_interrupts(std::string_view last_words) {
    words_at_the_end = last_words;
    std::signal(SIGINT, on_interrupt);
    std::signal(SIGTERM, on_interrupt);
    if (std::signal(SIGHUP, on_interrupt) == SIG_IGN) // Under nohup.
        std::signal(SIGHUP, SIG_IGN);
    std::signal(SIGXFSZ, SIG_IGN);
}

void release_interrupts() {
    for (const int signal : {SIGINT, SIGTERM, SIGHUP})
        if (std::signal(signal, SIG_DFL) == SIG_IGN)
            std::signal(signal, SIG_IGN);
    std::signal(SIGALRM, SIG_IGN);
}

bool is_interrupted() {
    return interrupted;
}

PlainLocale::PlainLocale()
    : restore_([previous = uselocale(newlocale(LC_ALL_MASK, "C", nullptr))] {
          freelocale(uselocale(previous));
      }) {}

int process_number() {
    return getpid();
}

std::filesystem::path home_folder() {
    const char* const home = std::getenv("HOME");
    return home ? home : "";
}

Function driver_function(Driver driver, const char* name) {
    constexpr std::array files{"libEGL.so.1", "libvulkan.so.1", "libcuda.so.1"};
    // Never closed: drivers leave threads and exit handlers that point into the library.
    void* const library = dlopen(files[int(driver)], RTLD_NOW | RTLD_LOCAL);
    return library ? reinterpret_cast<Function>(dlsym(library, name)) : nullptr;
}

bool has_room_for(std::size_t bytes) {
    void* const memory = mmap(nullptr, bytes, PROT_READ | PROT_WRITE,
                              MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    return memory != MAP_FAILED && munmap(memory, bytes) == 0;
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
