#include "compute/base/system/platform.hpp"

#include "compute/base/system/draft_file.hpp"

#include <io.h>
#include <windows.h>

#include <array>
#include <atomic>
#include <clocale>
#include <cstdlib>
#include <string>

namespace isomarch::platform {
namespace {

std::atomic<bool> interrupted = false;
std::atomic<bool> is_catching = false;
std::string_view words_at_the_end;

/// Windows gives each call a thread of its own.
BOOL WINAPI on_interrupt(DWORD /*event*/) {
    if (!is_catching)
        return FALSE;
    if (!interrupted.exchange(true))
        Sleep(500);
    if (is_catching) {
        remove_named_drafts();
        _write(_fileno(stderr), words_at_the_end.data(), unsigned(words_at_the_end.size()));
        TerminateProcess(GetCurrentProcess(), EXIT_FAILURE);
    }
    return TRUE;
}

} // namespace

void write_utf8_to_terminal() {
    static const UINT earlier = GetConsoleOutputCP();
    if (SetConsoleOutputCP(CP_UTF8) != FALSE) // The console outlives the program.
        std::atexit([] { SetConsoleOutputCP(earlier); });
}

bool is_terminal(std::FILE* stream) {
    return _isatty(_fileno(stream)) != 0;
}

void catch_interrupts(std::string_view last_words) {
    words_at_the_end = last_words;
    is_catching = true;
    SetConsoleCtrlHandler(on_interrupt, TRUE);
}

void release_interrupts() {
    is_catching = false;
}

bool is_interrupted() {
    return interrupted;
}

PlainLocale::PlainLocale() {
    const int mode = _configthreadlocale(_ENABLE_PER_THREAD_LOCALE);
    restore_ = [mode, name = std::string(std::setlocale(LC_NUMERIC, nullptr))] {
        std::setlocale(LC_NUMERIC, name.c_str());
        _configthreadlocale(mode);
    };
    std::setlocale(LC_NUMERIC, "C");
}

int process_number() {
    return int(GetCurrentProcessId());
}

std::filesystem::path home_folder() {
    const wchar_t* const home = _wgetenv(L"USERPROFILE");
    return home ? home : L"";
}

Function driver_function(Driver driver, const char* name) {
    constexpr std::array files{L"opengl32.dll", L"vulkan-1.dll", L"nvcuda.dll"};
    // Beside the program or in the system, and not in the folder of a user's downloads.
    HMODULE library = LoadLibraryExW(files[int(driver)], nullptr, LOAD_LIBRARY_SEARCH_DEFAULT_DIRS);
    return library ? reinterpret_cast<Function>(GetProcAddress(library, name)) : nullptr;
}

bool has_room_for(std::size_t bytes) {
    void* const memory = VirtualAlloc(nullptr, bytes, MEM_RESERVE, PAGE_NOACCESS);
    return memory != nullptr && VirtualFree(memory, 0, MEM_RELEASE) != FALSE;
}

// Windows takes no such hints about memory that is allocated already.
void prefer_large_pages(void* /*memory*/, std::size_t /*size*/) {}
void map_pages_now(void* /*memory*/, std::size_t /*size*/) {}

} // namespace isomarch::platform
