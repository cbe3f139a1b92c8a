#pragma once

#include "compute/gpu/device.hpp"
#include "engine/terrain/space.hpp"

namespace isomarch::terrain {

/// A texture array of numbered slots, each for one chunk's padded samples. Slots keep their place
/// and contents when it grows.
class Atlas {
public:
    explicit Atlas(gpu::Device& device) : device_(&device) {}

    /// Grows until `count` slots are free. Throws, and changes nothing, if the device cannot.
    void reserve(std::size_t count);
    /// Takes one of the reserved slots.
    uint take();
    void give_back(uint slot) { free_.push_back(slot); }

    const gpu::Texture& texture() const { return *texture_; }
    ivec3 size() const { return slots_ * padded_size; }
    ivec3 first_texel(uint slot) const { return first_texels_[slot]; }
    std::size_t bytes() const;

private:
    gpu::Device* device_;
    std::unique_ptr<gpu::Texture> texture_;
    ivec3 slots_{0};
    std::vector<ivec3> first_texels_;
    std::vector<uint> free_;
};

} // namespace isomarch::terrain
