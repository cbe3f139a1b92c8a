#pragma once

#include <cstddef>
#include <cstdint>

namespace isomarch::terrain {

/// How a world shares out its GPU memory. The meshes get what the rest leaves.
struct Budget {
    /// Throws if that is too little.
    explicit Budget(std::size_t all_bytes);

    /// In the pool's units, once so many bytes have been taken.
    std::uint32_t room_for_meshes(std::size_t taken) const;

    std::size_t bytes;
    /// These count chunks: in a batch, with their edits on the GPU, and in a Review.
    std::size_t batch;
    std::size_t pages;
    std::size_t reviews = 16;
    /// For the Editor's textures, while no brush or copy is wider than 64 samples.
    std::size_t editing_bytes = std::size_t{2} << 20;
};

} // namespace isomarch::terrain
