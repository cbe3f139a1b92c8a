#pragma once

#include <cstddef>
#include <cstdio>

// Calls that differ between operating systems.

namespace isomarch::platform {

bool is_terminal(std::FILE* stream);

/// For a program: has `handler` called, on any thread, in place of ending the process when it is
/// asked to stop. A write beyond the limit on file sizes then fails like one to a full disk.
void catch_interrupts(void (*handler)(int));

/// While it lives, C libraries called by this thread read numbers with a decimal point, whatever
/// locale the host has set.
class PlainLocale {
public:
    PlainLocale();
    PlainLocale(const PlainLocale&) = delete;
    PlainLocale& operator=(const PlainLocale&) = delete;
    ~PlainLocale();

private:
    void* previous_;
};

/// Null if the user has none.
const char* home_folder();

using Function = void (*)();

/// A function of the system's EGL library, which is loaded on first use. Null if either is missing.
Function egl_function(const char* name);

/// Hints about fresh memory that is about to be filled. Its contents stay as they are.
void prefer_large_pages(void* memory, std::size_t size);
void map_pages_now(void* memory, std::size_t size);

} // namespace isomarch::platform
