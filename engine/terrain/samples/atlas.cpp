#include "engine/terrain/samples/atlas.hpp"

#include "compute/base/fail.hpp"

#include <glm/common.hpp>
#include <glm/vector_relational.hpp>

#include <algorithm>
#include <numeric>

namespace isomarch::terrain {
namespace {

std::size_t product(ivec3 size) {
    return std::size_t(size.x) * size.y * size.z;
}

int shortest_axis(ivec3 size, ivec3 most) {
    return std::ranges::min(
        {0, 1, 2}, {}, [&](int axis) { return std::pair(size[axis] == most[axis], size[axis]); });
}

} // namespace

void Atlas::reserve(std::size_t count) {
    if (count <= free_.size())
        return;
    const std::size_t old_count = first_texels_.size();
    const std::size_t needed = old_count - free_.size() + count;
    const ivec3 most_slots = device_->limits.texture_edge / slot_size_;
    const std::size_t most = product(most_slots);
    if (needed > most)
        fail(ErrorCode::too_large,
             "{} chunks are more than the {} that {} can hold; drop some, or save and revert "
             "edited ones",
             needed, most, device_->renderer());

    ivec3 slots = glm::max(slots_, 1);
    while (product(slots) < std::clamp(old_count + old_count / 2, needed, most))
        ++slots[shortest_axis(slots, most_slots)];
    auto texture =
        gpu::create_texture(*device_, "terrain samples", slots * slot_size_, gpu::float_bits);
    if (texture_)
        texture->copy_from(*texture_);
    texture_ = std::move(texture);

    for (const ivec3 slot : Block{ivec3(0), slots}.members())
        if (glm::any(glm::greaterThanEqual(slot, slots_)))
            first_texels_.push_back(slot * slot_size_);
    slots_ = slots;
    std::vector<uint> added(first_texels_.size() - old_count);
    std::iota(added.rbegin(), added.rend(), uint(old_count));
    free_.insert(free_.begin(), added.begin(), added.end());
}

uint Atlas::take() {
    const uint slot = free_.back();
    free_.pop_back();
    return slot;
}

std::size_t Atlas::bytes() const {
    return float_bytes(size());
}

} // namespace isomarch::terrain
