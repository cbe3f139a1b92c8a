#pragma once

// The only calls that differ between operating systems.

namespace isomarch::platform {

using Function = void (*)();

/// A function of the system's EGL library, which is loaded on first use. Null if either is missing.
Function egl_function(const char* name);

} // namespace isomarch::platform
