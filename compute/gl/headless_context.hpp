#pragma once

#include <memory>

namespace isomarch::gl {

class Device;

/// An OpenGL context that we own, with no window.
class HeadlessContext {
public:
    virtual ~HeadlessContext() = default;
    /// False if another thread holds the context, or a window's context holds this thread.
    virtual bool make_current() const noexcept = 0;
};

/// A device on a new headless context: hardware if any offers OpenGL 4.5, else software.
std::shared_ptr<Device> open_headless_device();

} // namespace isomarch::gl
