#pragma once

#include "compute/gl/headless_context.hpp"

#include <functional>
#include <string_view>

// How the operating system gives OpenGL without a window: through EGL, or WGL on Windows.

namespace isomarch::gl {

/// A device that may offer OpenGL 4.5.
struct Adapter {
    /// This is known before its driver starts, but a driver that is not marked may be software too.
    bool is_marked_as_software = false;
    /// Starts the driver, and makes a context current. Null if it offers no OpenGL 4.5.
    std::function<std::shared_ptr<Device>()> open;
};

bool has_opengl_library();
/// Throws without that library.
std::vector<Adapter> list_adapters();
/// Where a user gets Mesa's software driver.
std::string_view source_of_mesa();

} // namespace isomarch::gl
