#pragma once

#include "compute/gpu/device.hpp"
#include "engine/terrain/samples/atlas.hpp"
#include "engine/terrain/samples/fill.hpp"

#include <span>

namespace isomarch::terrain {

/// Some samples, and where the first goes in a texture.
struct Gathering {
    Block samples;
    ivec3 texel;
};

/// The samples of a terrain or a world. It holds the chunks that are pinned or edited; all others
/// are what the fill gives.
class SampleStore {
public:
    /// With aprons, each held chunk has its own copy of the samples around it, so that it can be
    /// meshed where it lies, and every change goes to all copies of a sample.
    enum class Aprons { kept, none };

    SampleStore(gpu::Device& device, Fill fill, Aprons aprons, std::size_t capacity);

    void pin(std::span<const ChunkKey> chunks);
    void unpin(const ChunkKey& chunk);
    /// Where the atlas has a held chunk's copy of a sample.
    ivec3 texel_of(const ChunkKey& chunk, ivec3 sample) const;

    /// Runs a piece pass over every copy of these samples. A piece has the number of its block, and
    /// places relative to the first sample of that.
    void edit(gpu::Commands& commands, const gpu::Program& pass, std::span<const Block> blocks);
    /// None may be larger than a padded chunk.
    void gather(std::span<const Gathering> gatherings, const gpu::Texture& texture);
    /// These copy between the store and the first texels of a texture.
    void copy_out(const Block& samples, const gpu::Texture& texture);
    void copy_in(const Block& samples, const gpu::Texture& texture, bool holds_differences = false);
    /// False if the chunk had no edits.
    bool revert(const ChunkKey& chunk);
    /// Reverts all, of which none may be pinned, and frees the memory beyond this many.
    void clear(std::size_t capacity);

    std::vector<ChunkKey> edited_chunks() const;
    /// The edits so far, and for each chunk that may equal the fill again, the number of its last.
    std::uint64_t edit_count() const { return edit_count_; }
    const ChunkMap<std::uint64_t>& unreviewed() const { return unreviewed_; }
    /// Writes each held chunk's samples, with `piece_unedited_word` for those that equal the fill.
    void list_differences(std::span<const ChunkKey> chunks, const gpu::BufferRange& words);
    void settle(const ChunkKey& chunk, bool is_edited);

    bool has_materials() const { return fill_.has_materials; }
    const Atlas& atlas() const { return atlas_; }

private:
    struct Held {
        uint slot = 0;
        bool pinned = false;
        bool edited = false;
    };

    Block stored_samples(const ChunkKey& chunk) const;
    Atlas make_atlas(std::size_t capacity) const;
    void hold(std::span<const ChunkKey> chunks);
    void release_if_unused(const ChunkKey& chunk);
    /// Gives chunks the fill's samples, and the edits of their neighbours in their aprons.
    void initialise(std::span<const ChunkKey> chunks);
    /// The piece that copies a held chunk's part of a gathering.
    SamplePiece piece_from(const ChunkKey& owner, const Gathering& to) const;

    void fill(const gpu::Texture& texture, std::span<const SamplePiece> pieces,
              const gpu::BufferRange& differences = {});
    void copy(const gpu::Texture& source, const gpu::Texture& destination,
              std::span<const SamplePiece> pieces);
    void run(gpu::Commands& commands, const gpu::Program& pass, const gpu::Texture& destination,
             std::span<const SamplePiece> pieces);

    gpu::Device& device_;
    Fill fill_;
    Aprons aprons_;
    const gpu::Program& copy_pass_;
    Atlas atlas_;
    ChunkMap<Held> held_;
    std::uint64_t edit_count_ = 0;
    ChunkMap<std::uint64_t> unreviewed_;
    gpu::ParameterBuffer pieces_;
    gpu::Buffer no_differences_;
};

} // namespace isomarch::terrain
