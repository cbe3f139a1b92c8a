#pragma once

#include <memory>

namespace isomarch::gpu {

/// A place among a device's commands. Both calls throw if the device is lost.
class Fence {
public:
    virtual ~Fence() = default;

    /// Whether the GPU has got there. Never waits, and sees to it that it will.
    virtual bool passed() const = 0;
    /// Throws if it would have to wait while the device may not.
    virtual void wait() const = 0;
};

using SharedFence = std::shared_ptr<const Fence>;

} // namespace isomarch::gpu
