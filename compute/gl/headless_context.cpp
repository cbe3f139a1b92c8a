#include "compute/gl/headless_context.hpp"

#include "compute/base/fail.hpp"
#include "compute/gl/adapters.hpp"
#include "compute/gl/device.hpp"
#include "compute/gpu/driver_room.hpp"

namespace isomarch::gl {
namespace {

std::shared_ptr<Device> start(const Adapter& adapter) {
    if (adapter.is_marked_as_software)
        gpu::require_room_for_software("OpenGL");
    return adapter.open();
}

} // namespace

std::shared_ptr<Device> open_hardware_device() {
    gpu::require_room_for_hardware();
    for (const Adapter& adapter : list_adapters())
        if (!adapter.is_marked_as_software)
            if (auto device = start(adapter); device && !device->info().is_software)
                return device;
    return nullptr;
}

std::shared_ptr<Device> open_headless_device() {
    if (auto device = open_hardware_device())
        return device;
    gpu::require_room_for_software("OpenGL");
    for (const Adapter& adapter : list_adapters())
        if (auto device = start(adapter))
            return device;
    fail(ErrorCode::no_device,
         "no device offers OpenGL 4.5; install a graphics driver, or Mesa's software one ({})",
         source_of_mesa());
}

std::vector<GpuInfo> list_headless_devices() {
    if (!gpu::has_room_for_hardware() || !has_opengl_library())
        return {};
    std::vector<GpuInfo> usable;
    for (const Adapter& adapter : list_adapters())
        if (gpu::has_room_for_software() || !adapter.is_marked_as_software)
            if (const auto device = start(adapter))
                usable.push_back(device->info());
    return usable;
}

std::shared_ptr<Device> open_headless_device(const GpuInfo& choice) {
    gpu::require_room_for_hardware();
    const std::vector<Adapter> all = list_adapters();
    if (choice.backend == Backend::opengl && std::size_t(choice.api_index) < all.size())
        if (auto device = start(all[choice.api_index]))
            return device;
    fail(ErrorCode::no_device, "device {} of {} is none that offers OpenGL 4.5", choice.api_index,
         name(choice.backend));
}

} // namespace isomarch::gl
