#pragma once

#include "compute/gpu/device.hpp"
#include "engine/field/glsl/loop_guard.hpp"
#include "engine/terrain/atlas.hpp"

#include <span>

namespace isomarch::terrain {

/// The samples of a terrain. It holds the chunks that are pinned or edited; all others are what the
/// fill gives. Each held chunk has its own copy of its apron, so that it is meshed where it lies,
/// and every change goes to all copies of a sample.
class SampleStore {
public:
    SampleStore(gpu::Device& device, const TerrainOptions& options);

    void pin(std::span<const ivec3> chunks);
    void unpin(ivec3 chunk);
    uint slot_of(ivec3 chunk) const { return held_.at(chunk).slot; }
    /// Where the atlas has a held chunk's copy of a sample.
    ivec3 texel_of(ivec3 chunk, ivec3 sample) const;

    /// Runs a piece pass over every copy of these samples, with places relative to the first.
    void edit(gpu::Commands& commands, const gpu::Program& pass, const Block& samples);
    /// These copy between the terrain and the first texels of a texture.
    void copy_out(const Block& samples, const gpu::Texture& texture);
    void copy_in(const Block& samples, const gpu::Texture& texture);
    /// False if the chunk had no edits.
    bool revert(ivec3 chunk);

    std::vector<ivec3> edited_chunks() const;
    const Atlas& atlas() const { return atlas_; }

private:
    struct Held {
        uint slot = 0;
        bool pinned = false;
        bool edited = false;
    };

    void hold(std::span<const ivec3> chunks);
    void release_if_unused(ivec3 chunk);
    /// Gives chunks the fill's samples, and the edits of their neighbours in their aprons.
    void initialise(std::span<const ivec3> chunks);
    /// The piece that brings the apron of `to` up to date with its neighbour `from`.
    SamplePiece apron_piece(ivec3 from, ivec3 to) const;

    const gpu::Program& copy_pass() const;
    void copy(const gpu::Texture& source, const gpu::Texture& destination,
              std::span<const SamplePiece> pieces);
    void run(gpu::Commands& commands, const gpu::Program& pass, const gpu::Texture& destination,
             std::span<const SamplePiece> pieces);

    gpu::Device& device_;
    LoopGuard loop_guard_;
    std::unique_ptr<gpu::Program> fill_;
    Atlas atlas_;
    ChunkMap<Held> held_;
    gpu::ParameterBuffer pieces_;
};

} // namespace isomarch::terrain
