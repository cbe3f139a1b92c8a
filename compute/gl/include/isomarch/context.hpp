#pragma once

#include <memory>
#include <string>

namespace isomarch {

namespace detail {
struct Access;
struct ContextState;
} // namespace detail

/// Isomarch's view of one OpenGL 4.5 context. Copies share it, and every GPU object keeps a copy.
///
/// Use a context and its objects, their destructors included, from one thread at a time. No call
/// leaves the context's bindings, program or pixel-store state changed.
class Context {
public:
    using Function = void (*)();

    /// Works in the host's current context, which must be current in all later calls and outlive
    /// every object. Pass `glfwGetProcAddress` or its like. Throws below OpenGL 4.5.
    static Context attach(Function (*get_proc_address)(const char*));
    static Context attach(void* (*get_proc_address)(const char*));

    /// Creates a context of its own through EGL, on a hardware device if there is one. It makes
    /// itself current whenever it is used, in place of whichever context was, and serves only the
    /// calling thread. Throws if no device offers OpenGL 4.5.
    static Context headless();

    /// The driver's name for the device, and its OpenGL version.
    const std::string& renderer() const;
    const std::string& version() const;
    /// Whether the device is a rasteriser that runs on the CPU, such as llvmpipe.
    bool is_software() const;

private:
    friend detail::Access;
    explicit Context(std::shared_ptr<detail::ContextState> state);

    std::shared_ptr<detail::ContextState> state_;
};

} // namespace isomarch
