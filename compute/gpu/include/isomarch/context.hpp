#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace isomarch {

namespace detail {
struct Access;
struct ContextState;
} // namespace detail

/// The API that a context works through. Later versions may add some.
enum class Backend { opengl, vulkan };

/// The back end's name on the command line.
[[nodiscard]] constexpr std::string_view name(Backend backend) {
    return backend == Backend::opengl ? "opengl" : "vulkan";
}

/// A device, as one back end sees it.
struct GpuInfo {
    Backend backend = Backend::opengl;
    /// Its place among the devices that the API lists, which need not be the number that `isomarch
    /// devices` shows; -1 for a host's.
    int api_index = -1;
    /// The driver's name for it, and the version of the API that it offers.
    std::string name{};
    std::string version{};
    bool is_software = false;
    /// The same under every API. Zeros if the driver does not tell.
    std::array<std::uint8_t, 16> uuid{};
};

/// Isomarch's view of one OpenGL 4.5 context or, from <isomarch/vulkan.hpp>, of one Vulkan device.
/// Copies share it, and every GPU object keeps a copy.
///
/// Use a context and its objects, their destructors included, from one thread at a time. No call
/// leaves an OpenGL context's bindings, program or pixel-store state changed.
class Context {
public:
    using Function = void (*)();

    /// Works in the host's current context, which must be current in all later calls and outlive
    /// every object. Pass `glfwGetProcAddress` or its like. Throws below OpenGL 4.5.
    static Context attach(Function (*get_proc_address)(const char*));
    static Context attach(void* (*get_proc_address)(const char*));

    /// Creates a context of its own through EGL or WGL, on a hardware device if there is one. It
    /// makes itself current whenever it is used, in place of whichever context was, and serves only
    /// the calling thread. Throws if no device offers OpenGL 4.5.
    static Context headless();
    /// The same on one of `headless_gpus()`.
    [[nodiscard]] static Context headless_on(const GpuInfo& choice);
    /// The devices that offer OpenGL 4.5 in that way. It starts each one's driver, and like
    /// `headless` is not for a thread that has a context of the host's.
    [[nodiscard]] static std::vector<GpuInfo> headless_gpus();

    /// The driver's name for the device, and its version of the API.
    const std::string& renderer() const;
    const std::string& version() const;
    /// Whether the device is a rasteriser that runs on the CPU, such as llvmpipe.
    bool is_software() const;
    [[nodiscard]] Backend backend() const;

private:
    friend detail::Access;
    explicit Context(std::shared_ptr<detail::ContextState> state);

    std::shared_ptr<detail::ContextState> state_;
};

} // namespace isomarch
