#include "compute/gpu/readback.hpp"

#include "compute/gpu/device.hpp"

#include <algorithm>
#include <bit>

namespace isomarch::gpu {
namespace {

/// A result that happens to hold this word arrives only by a fence.
constexpr std::uint32_t blank = 0xfffffffe;

} // namespace

Readback::Readback(Device& device, std::string_view label, std::size_t size)
    : Readback(device,
               std::make_shared<Slot>(Slot{
                   std::make_shared<Buffer>(device, label, size, BufferUse::readback), 0, size}),
               size) {}

std::span<std::uint32_t> Readback::words() const {
    return {reinterpret_cast<std::uint32_t*>(bytes()), size_ / sizeof(std::uint32_t)};
}

void Readback::send() {
    send(device_->fence());
}

void Readback::watch() {
    std::ranges::fill(words(), blank);
    is_watched_ = true;
}

bool Readback::has_arrived() const {
    return (fence_ && fence_->passed()) || (is_watched_ && std::ranges::count(words(), blank) == 0);
}

void Readback::wait() const {
    if (!has_arrived())
        (fence_ ? fence_ : device_->fence())->wait();
}

Readback ReadbackPool::take(std::size_t size) {
    const auto serves = [&] {
        return slots_[next_].use_count() == 1 && slots_[next_]->capacity >= size;
    };
    // Slots come back in about the order that they were taken, so the next one mostly serves.
    std::size_t left = slots_.size();
    for (; left > 0 && !serves(); --left)
        next_ = (next_ + 1) % slots_.size();
    if (left == 0)
        add_page(std::bit_ceil(std::max(size, range_alignment)));
    return {*device_, slots_[next_], size};
}

void ReadbackPool::add_page(std::size_t slot_bytes) {
    const auto page = std::make_shared<Buffer>(*device_, label_, std::max(slot_bytes, page_bytes_),
                                               BufferUse::readback);
    next_ = slots_.size();
    for (std::size_t offset = 0; offset + slot_bytes <= page->size(); offset += slot_bytes)
        slots_.push_back(
            std::make_shared<Readback::Slot>(Readback::Slot{page, offset, slot_bytes}));
}

Readback read_back(Device& device, const BufferRange& source) {
    Readback copy(device, "buffer copy", source.size);
    copy.copy_from(source);
    copy.send();
    return copy;
}

Readback read_back(Device& device, const Texture& source, glm::ivec3 size) {
    Readback copy(device, "sample copy", size_of(source.shape().texel) * size.x * size.y * size.z);
    source.copy_to(copy.range(), size);
    copy.send();
    return copy;
}

} // namespace isomarch::gpu
