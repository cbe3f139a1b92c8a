#include <isomarch/context.hpp>

#include "compute/gl/device.hpp"
#include "compute/gl/headless_context.hpp"

namespace isomarch {

Context Context::attach(Function (*get_proc_address)(const char*)) {
    return Context(std::make_shared<gl::Device>(get_proc_address));
}

Context Context::attach(void* (*get_proc_address)(const char*)) {
    return Context(std::make_shared<gl::Device>([get_proc_address](const char* name) {
        return reinterpret_cast<Function>(get_proc_address(name));
    }));
}

Context Context::headless() {
    return Context(gl::open_headless_device());
}

Context Context::headless_on(const GpuInfo& choice) {
    return Context(gl::open_headless_device(choice));
}

std::vector<GpuInfo> Context::headless_gpus() {
    return gl::list_headless_devices();
}

} // namespace isomarch
