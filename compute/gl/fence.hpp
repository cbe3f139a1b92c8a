#pragma once

#include "compute/gl/device.hpp"

#include <memory>
#include <type_traits>

namespace isomarch::gl {

/// Marks the commands issued before its construction.
class Fence {
public:
    explicit Fence(Device& device);

    /// Whether the GPU has finished them. Never waits.
    bool passed() const { return wait_for(0); }
    void wait() const;

private:
    struct Delete {
        Device* device;
        void operator()(GLsync sync) const {
            if (const Api* const gl = device->api_if_usable())
                gl->DeleteSync(sync);
        }
    };

    bool wait_for(GLuint64 nanoseconds) const;

    std::unique_ptr<std::remove_pointer_t<GLsync>, Delete> sync_;
};

} // namespace isomarch::gl
