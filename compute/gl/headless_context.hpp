#pragma once

#include <isomarch/context.hpp>

#include <memory>
#include <vector>

namespace isomarch::gl {

class Device;

/// An OpenGL context that we own, with no window.
class HeadlessContext {
public:
    virtual ~HeadlessContext() = default;
    /// False if another thread holds the context, or a window's context holds this thread.
    virtual bool make_current() const noexcept = 0;
};

/// A device on a new headless context, if any hardware offers OpenGL 4.5. It starts no driver that
/// is known to be software. Throws without an OpenGL library, or room for its driver.
std::shared_ptr<Device> open_hardware_device();

/// The same, or else a software device. Throws if there is neither.
std::shared_ptr<Device> open_headless_device();

/// Empty without that library or room.
std::vector<GpuInfo> list_headless_devices();
/// Throws unless it is one of those.
std::shared_ptr<Device> open_headless_device(const GpuInfo& choice);

} // namespace isomarch::gl
