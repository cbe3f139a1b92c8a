#pragma once

#include <map>
#include <optional>
#include <string>

namespace isomarch::test {

/// What the tests' contexts have asked of their driver, on either back end, and how it is to fail.
struct Spy {
    int dispatches = 0;
    int waits = 0;
    int compilations = 0;
    /// Of buffers, textures and memory.
    int allocations = 0;
    /// Hides the GPU's progress from all but a wait. A software renderer would otherwise have
    /// finished each batch before the next begins.
    bool gpu_lags = false;
    /// The value of `allocations` at which one is refused, as by a driver that is out of memory.
    std::optional<int> refused_allocation{};

    // Only on Vulkan.
    int submits = 0;
    bool is_lost = false;
    bool refuses_submits = false;

    /// Counts an allocation. False if it is to be refused.
    bool grants_allocation() { return allocations++ != refused_allocation; }
    bool has_refused() const { return refused_allocation && allocations > *refused_allocation; }
};

inline Spy spy;
/// How many of each kind the library has.
inline std::map<std::string, int> vulkan_objects;

/// While it lives, the spy counts from zero. Its faults end with it.
class Spying {
public:
    explicit Spying(const Spy& start = {}) { spy = start; }
    Spying(const Spying&) = delete;
    Spying& operator=(const Spying&) = delete;
    ~Spying() { spy = {}; }
};

} // namespace isomarch::test
