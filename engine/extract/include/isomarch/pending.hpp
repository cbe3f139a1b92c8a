#pragma once

#include <functional>
#include <utility>

namespace isomarch {

namespace detail {
struct Access;
}

/// A result on its way from the GPU. Later calls do not affect it, and it may outlive the object
/// that it came from. Copies share it.
template <typename T>
class Pending {
public:
    /// Whether `get` would return without waiting. Never waits itself.
    bool ready() const { return ready_(); }
    /// Waits for the GPU unless the result is ready.
    T get() const { return get_(); }

private:
    friend detail::Access;
    Pending(std::function<bool()> is_ready, std::function<T()> fetch)
        : ready_(std::move(is_ready)), get_(std::move(fetch)) {}

    std::function<bool()> ready_;
    std::function<T()> get_;
};

} // namespace isomarch
