#pragma once

#include <isomarch/context.hpp>

#include <array>
#include <optional>
#include <string_view>
#include <utility>
#include <vector>

namespace isomarch::jobs {

/// Where to mesh. `automatic` is the CPU if that can do the job, unless a hardware GPU has been
/// started already and does not fail.
enum class Device { automatic, gpu, cpu };

inline constexpr std::array all_devices{Device::automatic, Device::gpu, Device::cpu};

/// The device's name on the command line.
constexpr std::string_view name(Device device) {
    return std::array{"auto", "gpu", "cpu"}[int(device)];
}

/// One GPU, as each back end that reaches it sees it, with the one to prefer first.
using Gpu = std::vector<GpuInfo>;

/// Hardware comes first. It starts every driver.
std::vector<Gpu> list_gpus();

/// What is left open is chosen so as to reach hardware.
struct GpuChoice {
    std::optional<Backend> backend{};
    /// Its place in `list_gpus()`.
    std::optional<int> number{};

    bool operator==(const GpuChoice&) const = default;
};

/// A context that, unless one is given, is made when it is first needed.
class LazyContext {
public:
    explicit LazyContext(const GpuChoice& choice = {}) : choice_(choice) {}
    explicit LazyContext(Context context) : context_(std::move(context)) {}

    /// Throws if no device fits the choice.
    const Context& get();
    bool is_started() const { return context_.has_value(); }

private:
    GpuChoice choice_;
    std::optional<Context> context_;
};

} // namespace isomarch::jobs
