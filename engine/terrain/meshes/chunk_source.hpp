#pragma once

#include "compute/march/methods.hpp"
#include "engine/terrain/meshes/mesh_pool.hpp"
#include "engine/terrain/samples/atlas.hpp"

namespace isomarch::terrain {

/// Brings the samples of a batch of chunks to the mesher.
class ChunkSource {
public:
    ChunkSource(const ChunkSource&) = delete;
    ChunkSource& operator=(const ChunkSource&) = delete;
    virtual ~ChunkSource() = default;

    /// Readies as many of the chunks as it can, from the first. Throws if it has room for none.
    virtual std::size_t admit(std::span<const ChunkKey> chunks) { return chunks.size(); }
    virtual void dismiss(const ChunkKey& /*chunk*/) {}
    /// The boxes have their commands and rooms.
    virtual void mesh(std::span<const ChunkKey> chunks, std::span<march::Box> boxes,
                      const march::Target& target) = 0;

    /// The most chunks that it meshes at once.
    std::size_t batch_size() const { return batch_size_; }
    virtual std::size_t working_bytes() const { return pipeline_->working_bytes(); }

protected:
    ChunkSource(gpu::Device& device, std::size_t wanted_batch_size);

    static march::Source source_in(const Atlas& atlas, std::span<const march::Box> boxes);
    march::Pipeline& pipeline() const { return *pipeline_; }

private:
    std::size_t batch_size_;
    std::unique_ptr<march::Pipeline> pipeline_;
};

} // namespace isomarch::terrain
