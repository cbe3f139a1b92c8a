#pragma once

#include <cstddef>
#include <cstdio>
#include <filesystem>
#include <functional>
#include <string_view>

// Calls that differ between operating systems.

namespace isomarch::platform {

/// For a program, before it prints.
void write_utf8_to_terminal();
bool is_terminal(std::FILE* stream);

/// For a program: a request to stop, such as Ctrl-C, then only sets `is_interrupted`. A second one,
/// or half a second more, ends the process with `last_words` on standard error, status 1 and no
/// DraftFile left. A write beyond the limit on file sizes fails like one to a full disk.
void catch_interrupts(std::string_view last_words);
bool is_interrupted();
/// Once there is nothing left to cancel: a request that came has no effect, and a new one its
/// usual.
void release_interrupts();

/// While it lives, C libraries called by this thread read numbers with a decimal point, whatever
/// locale the host has set.
class PlainLocale {
public:
    PlainLocale();
    PlainLocale(const PlainLocale&) = delete;
    PlainLocale& operator=(const PlainLocale&) = delete;
    ~PlainLocale() { restore_(); }

private:
    std::function<void()> restore_;
};

int process_number();

/// Empty if the user has none.
std::filesystem::path home_folder();

using Function = void (*)();

/// OpenGL's is that of EGL, or on Windows of WGL.
enum class Driver { opengl, vulkan, cuda };

/// A function of one of the system's libraries, which is loaded on first use. Null if either is
/// missing.
Function driver_function(Driver driver, const char* name);

/// Whether the process's limits let it have this much more memory.
bool has_room_for(std::size_t bytes);

/// Hints about fresh memory that is about to be filled. Its contents stay as they are.
void prefer_large_pages(void* memory, std::size_t size);
void map_pages_now(void* memory, std::size_t size);

} // namespace isomarch::platform
