#pragma once

#include "compute/base/access.hpp"
#include "compute/gpu/readback.hpp"

#include <isomarch/pending.hpp>

#include <memory>

namespace isomarch {

/// What `read` will make of a Readback that has been sent.
template <typename Read>
auto deliver(Context context, gpu::Readback readback, Read read) {
    struct Delivery {
        Context context;
        gpu::Readback readback;
        Read read;
    };
    const auto delivery = std::make_shared<const Delivery>(
        Delivery{std::move(context), std::move(readback), std::move(read)});
    return detail::Access::construct<Pending<decltype(delivery->read(delivery->readback))>>(
        [delivery] { return delivery->readback.has_arrived(); },
        [delivery] { return delivery->read(delivery->readback); });
}

} // namespace isomarch
