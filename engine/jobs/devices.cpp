#include "engine/jobs/devices.hpp"

#include "compute/gl/device.hpp"
#include "compute/gl/headless_context.hpp"

#include <isomarch/error.hpp>

namespace isomarch::jobs {

const Context& LazyContext::get() {
    if (!context_)
        context_ = Context::headless();
    return *context_;
}

bool LazyContext::has_hardware() {
    try {
        if (!context_)
            if (const auto device = gl::open_hardware_device())
                context_ = detail::Access::construct<Context>(device);
        return context_ && !context_->is_software();
    } catch (const Error& error) {
        if (error.code() != ErrorCode::no_device)
            throw;
        return false;
    }
}

} // namespace isomarch::jobs
