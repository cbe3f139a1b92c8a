#include "engine/io/volume/common/layout.hpp"

namespace isomarch::io {

std::int64_t count_of(Role role, const std::vector<Axis>& axes) {
    std::int64_t count = 1;
    for (const Axis& axis : axes)
        count *= axis.role == role ? axis.length : 1;
    return count;
}

std::uint64_t byte_count(const std::vector<Axis>& axes, SampleType type) {
    std::uint64_t count = size_of(type);
    for (const Axis& axis : axes)
        count = checked_product(count, axis_length(axis.length));
    return count;
}

Layout lay_out(const std::vector<Axis>& axes, SampleType type, const ReadOptions& options) {
    Layout layout{.type = type, .array_size = byte_count(axes, type)};
    std::int64_t frame = choose_frame(options, count_of(Role::frame, axes));
    std::int64_t channel = choose_channel(options, count_of(Role::channel, axes));
    std::uint64_t stride = size_of(type);
    for (const auto [role, length] : axes) {
        if (role == Role::frame || role == Role::channel) {
            std::int64_t& choice = role == Role::frame ? frame : channel;
            layout.start += choice % length * stride;
            choice /= length;
        } else {
            layout.size[int(role)] = int(length);
            layout.strides[int(role)] = stride;
        }
        stride *= length;
    }
    return layout;
}

} // namespace isomarch::io
