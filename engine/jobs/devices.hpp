#pragma once

#include <isomarch/context.hpp>

#include <array>
#include <optional>
#include <string_view>
#include <utility>

namespace isomarch::jobs {

/// Where to mesh. `automatic` is a hardware GPU if there is one and it does not fail, and
/// otherwise the CPU if that can do the job.
enum class Device { automatic, gpu, cpu };

inline constexpr std::array all_devices{Device::automatic, Device::gpu, Device::cpu};

/// The device's name on the command line.
constexpr std::string_view name(Device device) {
    return std::array{"auto", "gpu", "cpu"}[int(device)];
}

/// A context that, unless one is given, is made when it is first needed.
class LazyContext {
public:
    LazyContext() = default;
    explicit LazyContext(Context context) : context_(std::move(context)) {}

    /// Throws if there is no OpenGL 4.5.
    const Context& get();
    /// Starts no software driver to find out.
    bool has_hardware();

private:
    std::optional<Context> context_;
};

} // namespace isomarch::jobs
