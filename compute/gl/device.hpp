#pragma once

#include "compute/base/access.hpp"

#include <isomarch/context.hpp>

#include <glad/gl.h>

#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <string>

/// What the public header calls a Device, so that hosts see no namespace `gl`.
struct isomarch::detail::ContextState {};

namespace isomarch::gl {

using Api = GladGLContext;

class HeadlessContext;
class Timeline;

/// What a device holds, and where its costs cross. The sizes default to what OpenGL 4.5 guarantees.
struct Limits {
    std::size_t storage_block_bytes = std::size_t{1} << 27;
    /// OpenGL states no limit, but drivers address a buffer with signed 32-bit offsets.
    std::size_t buffer_bytes = (std::size_t{1} << 31) - 1;
    int texture_edge = 2048;
    /// Up to this many work groups, a pass takes less time than its dispatch.
    unsigned small_dispatch_groups = 256;
    /// Up to this many, idle work groups cost less than an indirect dispatch does.
    unsigned direct_dispatch_groups = 8192;
};

/// What is behind a Context: the function table and the objects that all its users share.
class Device : public detail::ContextState {
public:
    using Loader = std::function<Context::Function(const char*)>;

    /// Loads the functions of the current context, which is `owned` if we made it.
    explicit Device(Loader loader, std::shared_ptr<HeadlessContext> owned = {});
    Device(const Device&) = delete;
    Device& operator=(const Device&) = delete;
    ~Device();

    /// The functions, with the context made current if it is ours. Throws if it cannot be.
    const Api& api() const;
    /// For destructors, which then leave their object to go with the context: null if it cannot be.
    const Api* api_if_usable() const noexcept;

    /// Throws if the driver has reset the context, after which its functions do nothing.
    void require_not_lost();

    const std::string& renderer() const { return renderer_; }
    const std::string& version() const { return version_; }
    bool is_software() const;

    /// The object that `make` returned when `key` was first asked for. It lives as long as we do.
    template <typename Make>
    const auto& shared(const std::string& key, Make&& make) {
        using Object = decltype(make());
        std::shared_ptr<void>& object = shared_[key];
        if (!object)
            object = std::make_shared<Object>(make());
        return *static_cast<const Object*>(object.get());
    }

    /// A number that is never zero, and never the same twice.
    std::uint64_t unique_number() { return ++last_number_; }

    /// Tests lower these, to reach the limits with small inputs.
    Limits limits;
    /// Where passes note their times, if anywhere.
    Timeline* timeline = nullptr;

private:
    std::shared_ptr<HeadlessContext> owned_;
    Api api_{};
    bool is_lost_ = false;
    std::uint64_t last_number_ = 0;
    std::string renderer_;
    std::string version_;
    std::map<std::string, std::shared_ptr<void>> shared_;
};

inline Device& device_of(const Context& context) {
    return static_cast<Device&>(detail::Access::state(context));
}

GLint get_integer(const Api& gl, GLenum name);

} // namespace isomarch::gl
