#pragma once

#include "engine/terrain/meshes/chunk_source.hpp"
#include "engine/terrain/samples/sample_store.hpp"

namespace isomarch::terrain {

/// The samples of the next level that a chunk's seams depend on.
Block coarse_samples(const ChunkKey& chunk);
/// The chunks of the level below whose `coarse_samples` have any of these.
std::vector<ChunkKey> finer_chunks_seeing(const Block& samples);

/// A world's chunks keep no samples. Each batch gathers its own here, from the fill and the edits.
class Workbench final : public ChunkSource, private march::Addition {
public:
    /// Its slot, and the mesher's working memory.
    static constexpr std::size_t bytes_per_chunk = 410 << 10;

    Workbench(gpu::Device& device, SampleStore& store, std::size_t batch);

    void mesh(std::span<const ChunkKey> chunks, std::span<march::Box> boxes,
              const march::Target& target) override;
    std::size_t working_bytes() const override {
        return ChunkSource::working_bytes() + slots_.bytes();
    }
    /// What it will take once a batch has been full.
    std::size_t most_bytes() const;

private:
    const gpu::Program& program_for_slots(gpu::Device& device, std::string_view name,
                                          std::string_view text) const;
    void count(gpu::Commands& commands) const override;
    void write(gpu::Commands& commands) const override;

    SampleStore& store_;
    Atlas slots_;
    const gpu::Program& thin_out_;
    const gpu::Program& count_seams_;
    const gpu::Program& finish_chunks_;

    /// Of the batch in hand.
    std::size_t box_count_ = 0;
    bool has_seams_ = false;
    gpu::BufferRange materials_;
};

} // namespace isomarch::terrain
