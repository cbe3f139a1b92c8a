#include <isomarch/context.hpp>

#include "compute/gl/device.hpp"
#include "compute/gl/headless_context.hpp"

#include <utility>

namespace isomarch {

Context::Context(std::shared_ptr<detail::ContextState> state) : state_(std::move(state)) {}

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

const std::string& Context::renderer() const {
    return gl::device_of(*this).renderer();
}

const std::string& Context::version() const {
    return gl::device_of(*this).version();
}

bool Context::is_software() const {
    return gl::device_of(*this).is_software();
}

} // namespace isomarch
