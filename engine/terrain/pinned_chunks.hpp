#pragma once

#include "engine/terrain/meshes/chunk_source.hpp"
#include "engine/terrain/samples/sample_store.hpp"

namespace isomarch::terrain {

/// A terrain's chunks keep their samples while they are loaded, and are meshed where those lie.
class PinnedChunks final : public ChunkSource {
public:
    PinnedChunks(gpu::Device& device, SampleStore& store)
        : ChunkSource(device, SIZE_MAX), store_(store) {}

    std::size_t admit(std::span<const ChunkKey> chunks) override;
    void dismiss(const ChunkKey& chunk) override { store_.unpin(chunk); }
    void mesh(std::span<const ChunkKey> chunks, std::span<march::Box> boxes,
              const march::Target& target) override;

private:
    SampleStore& store_;
};

} // namespace isomarch::terrain
