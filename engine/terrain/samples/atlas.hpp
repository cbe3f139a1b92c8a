#pragma once

#include "compute/gpu/device.hpp"
#include "engine/terrain/space.hpp"

namespace isomarch::terrain {

/// A texture array of numbered slots, each for one chunk's samples. Slots keep their place
/// and contents when it grows.
class Atlas {
public:
    Atlas(gpu::Device& device, ivec3 slot_size) : device_(&device), slot_size_(slot_size) {}

    /// Grows until `count` slots are free. Throws, and changes nothing, if the device cannot.
    void reserve(std::size_t count);
    /// Takes one of the reserved slots.
    uint take();
    void give_back(uint slot) { free_.push_back(slot); }

    std::size_t capacity() const { return first_texels_.size(); }
    std::size_t free_count() const { return free_.size(); }

    const gpu::Texture& texture() const { return *texture_; }
    ivec3 size() const { return slots_ * slot_size_; }
    ivec3 first_texel(uint slot) const { return first_texels_[slot]; }
    std::size_t bytes() const;

private:
    gpu::Device* device_;
    ivec3 slot_size_;
    std::unique_ptr<gpu::Texture> texture_;
    ivec3 slots_{0};
    std::vector<ivec3> first_texels_;
    std::vector<uint> free_;
};

} // namespace isomarch::terrain
