#include "engine/jobs/devices.hpp"

#include "compute/base/fail.hpp"
#include "compute/base/system/platform.hpp"
#include "compute/gl/device.hpp"
#include "compute/gl/headless_context.hpp"
#include "compute/gpu/driver_room.hpp"

#ifdef ISOMARCH_WITH_VULKAN
#include <isomarch/vulkan_device.hpp>
#endif

#include <algorithm>

namespace isomarch::jobs {
namespace {

#ifdef ISOMARCH_WITH_VULKAN
std::vector<GpuInfo> vulkan_gpus() {
    // Its loader starts all drivers, the software one too.
    return gpu::has_room_for_software() ? vulkan::headless_gpus() : std::vector<GpuInfo>();
}

Context open_vulkan(const GpuInfo* choice) {
    return choice ? vulkan::headless_on(*choice) : vulkan::headless();
}
#else
std::vector<GpuInfo> vulkan_gpus() {
    return {};
}

Context open_vulkan(const GpuInfo* /*choice*/) {
    fail(
        ErrorCode::unsupported,
        "this build has no Vulkan back end; install glslang and Vulkan's headers, and build again");
}
#endif

/// Empty if `open` finds no device.
template <typename Open>
std::optional<Context> if_there_is(const Open& open) try {
    return open();
} catch (const Error& error) {
    if (error.code() != ErrorCode::no_device)
        throw;
    return std::nullopt;
}

std::optional<Context> opengl_hardware() {
    const auto device = gl::open_hardware_device();
    return device ? std::optional(detail::Access::construct<Context>(device)) : std::nullopt;
}

std::optional<Context> vulkan_hardware() {
    const std::vector<GpuInfo> gpus = vulkan_gpus();
    if (gpus.empty() || gpus.front().is_software)
        return std::nullopt;
    return open_vulkan(&gpus.front());
}

/// OpenGL comes first, since it finishes a job sooner; see docs/performance.md.
std::optional<Context> any_hardware() {
    const std::optional<Context> found = if_there_is(opengl_hardware);
    return found ? found : if_there_is(vulkan_hardware);
}

Context any_gpu() {
    if (const std::optional<Context> hardware = any_hardware())
        return *hardware;
    try {
        return Context::headless();
    } catch (const Error& error) {
        if (error.code() != ErrorCode::no_device || vulkan_gpus().empty())
            throw;
        return open_vulkan(nullptr);
    }
}

Context numbered_gpu(std::size_t number, std::optional<Backend> backend) {
    const std::vector<Gpu> gpus = list_gpus();
    if (number >= gpus.size())
        fail(ErrorCode::no_device, "`GpuChoice::number` is {}, but {}", number,
             gpus.empty() ? "no GPU was found"
                          : formatted("the GPUs are numbered from 0 to {}", gpus.size() - 1));
    for (const GpuInfo& way : gpus[number])
        if (way.backend == backend.value_or(way.backend))
            return way.backend == Backend::opengl ? Context::headless_on(way) : open_vulkan(&way);
    fail(ErrorCode::no_device,
         "GPU {}, {}, is reached only through {}; change `GpuChoice::backend`", number,
         gpus[number].front().name, name(gpus[number].front().backend));
}

/// A driver's threads are gone after a fork, and a call that needs them would never return.
void require_own_drivers() {
    static const int starter = platform::process_number();
    if (starter != platform::process_number())
        fail(ErrorCode::no_device, "this process is a fork of one that has started a GPU, so it "
                                   "cannot use any; spawn it instead, or mesh on the CPU");
}

bool is_same_device(const GpuInfo& a, const GpuInfo& b) {
    if (a.is_software || b.is_software)
        return a.is_software == b.is_software;
    return a.uuid == b.uuid && a.uuid != GpuInfo{}.uuid;
}

} // namespace

std::vector<Gpu> list_gpus() {
    require_own_drivers();
    std::vector<Gpu> gpus;
    for (const GpuInfo& way : Context::headless_gpus())
        gpus.push_back({way});
    for (const GpuInfo& way : vulkan_gpus()) {
        const auto known = std::ranges::find_if(gpus, [&](const Gpu& other) {
            return other.back().backend != way.backend && is_same_device(other.front(), way);
        });
        if (known == gpus.end())
            gpus.push_back({way});
        else
            known->push_back(way);
    }
    std::ranges::stable_sort(gpus, {}, [](const Gpu& each) { return each.front().is_software; });
    return gpus;
}

const Context& LazyContext::get() {
    if (context_)
        return *context_;
    require_own_drivers();
    if (choice_.number)
        return context_.emplace(numbered_gpu(*choice_.number, choice_.backend));
    if (!choice_.backend)
        return context_.emplace(any_gpu());
    return context_.emplace(choice_.backend == Backend::opengl ? Context::headless()
                                                               : open_vulkan(nullptr));
}

} // namespace isomarch::jobs
