#include "engine/jobs/devices.hpp"

#include <isomarch/error.hpp>

namespace isomarch::jobs {

const Context& LazyContext::get() {
    if (!context_)
        context_ = Context::headless();
    return *context_;
}

bool LazyContext::has_hardware() {
    try {
        return !get().is_software();
    } catch (const Error& error) {
        if (error.code() != ErrorCode::no_device)
            throw;
        return false;
    }
}

} // namespace isomarch::jobs
