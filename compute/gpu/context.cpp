#include <isomarch/context.hpp>

#include "compute/gpu/device.hpp"

#include <utility>

namespace isomarch {

Context::Context(std::shared_ptr<detail::ContextState> state) : state_(std::move(state)) {}

const std::string& Context::renderer() const {
    return gpu::device_of(*this).renderer();
}

const std::string& Context::version() const {
    return gpu::device_of(*this).info().version;
}

bool Context::is_software() const {
    return gpu::device_of(*this).info().is_software;
}

Backend Context::backend() const {
    return gpu::device_of(*this).info().backend;
}

} // namespace isomarch
