#include "compute/gpu/driver_room.hpp"

#include "compute/base/fail.hpp"
#include "compute/base/system/platform.hpp"

#include <algorithm>
#include <cstdlib>
#include <thread>

namespace isomarch::gpu {
namespace {

constexpr std::size_t hardware_driver_mib = 256;

/// Each of the driver's threads reserves stacks and a heap.
std::size_t software_driver_mib() {
    constexpr std::size_t most_threads = 32;
    const char* const chosen = std::getenv("LP_NUM_THREADS");
    const std::size_t threads =
        chosen ? std::strtoul(chosen, nullptr, 10) : std::thread::hardware_concurrency();
    return 480 + 80 * std::min(threads, most_threads);
}

} // namespace

bool has_room_for_hardware() {
    return platform::has_room_for(hardware_driver_mib << 20);
}

void require_room_for_hardware() {
    if (!has_room_for_hardware())
        fail(ErrorCode::no_device,
             "there is too little memory to start OpenGL, whose driver needs {} MiB or more; "
             "raise the process's limit (ulimit -v), or mesh on the CPU",
             hardware_driver_mib);
}

bool has_room_for_software() {
    return platform::has_room_for(software_driver_mib() << 20);
}

void require_room_for_software(std::string_view api) {
    if (!has_room_for_software())
        fail(ErrorCode::no_device,
             "there is too little memory to start {}, whose software driver needs about {} MiB; "
             "raise the process's limit (ulimit -v), lower LP_NUM_THREADS, or mesh on the CPU",
             api, software_driver_mib());
}

} // namespace isomarch::gpu
