#pragma once

#include "compute/gl/buffer.hpp"
#include "compute/gl/fence.hpp"

#include <isomarch/pending.hpp>

#include <memory>

namespace isomarch::terrain {

/// What `read` will make of a mapped buffer, once the commands issued so far have written it.
template <typename Read>
auto deliver(const Context& context, std::shared_ptr<const gl::Buffer> buffer, Read read) {
    struct Delivery {
        Context context;
        std::shared_ptr<const gl::Buffer> buffer;
        gl::Fence fence;
    };
    const auto delivery = std::make_shared<Delivery>(
        Delivery{context, std::move(buffer), gl::Fence(gl::device_of(context))});
    return detail::Access::construct<Pending<decltype(read(*delivery->buffer))>>(
        [delivery] { return delivery->fence.passed(); },
        [delivery, read = std::move(read)] {
            delivery->fence.wait();
            return read(*delivery->buffer);
        });
}

} // namespace isomarch::terrain
