#pragma once

#include "engine/terrain/meshes/batch_queue.hpp"
#include "engine/terrain/meshes/chunk_source.hpp"

#include <isomarch/error.hpp>

namespace isomarch::terrain {

struct LoadedChunk {
    /// One that is `measured` waits for its place in a batch.
    enum class Stage { queued, measuring, measured, meshing };

    Stage stage = Stage::queued;
    Lodging lodging{};
    /// Vertices and triangles, as last reported.
    uvec2 needed{0};
    uvec2 drawn{0};
    /// Empty if a report on it has been lost.
    std::optional<uvec2> fingerprint = uvec2(0);
    /// The serial numbers of its first batch, and of the first that can see its present samples.
    std::uint64_t first_batch = 0;
    std::uint64_t due_batch = 0;
    /// Its mesh fits those of the others once this many batches have been dealt with.
    std::optional<std::uint64_t> in_step_after{};
    /// Set by an edit, since one is seldom the last.
    bool wants_spare_room = false;
    /// Whether `needed` is of its present samples.
    bool need_is_known = false;
    bool need_is_asked = false;
    /// Whether it may be part of the world as drawn, if only as empty space.
    bool is_shown = false;
    bool lacks_room = false;
};

/// Keeps the meshes of the loaded chunks up with their samples, without waiting.
///
/// A batch commits whole or not at all, and the CPU learns which only later. So a chunk stays
/// dirty, and is in every batch, until one is known to have committed it: no batch can then show a
/// new mesh beside an outdated one. A new chunk would fail its batch for want of room, so it is
/// first measured in a batch of other new chunks. So are all dirty chunks if they are too many for
/// one batch: with room for certain, they are then meshed in several, in one update.
class ChunkMeshes {
public:
    ChunkMeshes(gpu::Device& device, ChunkSource& source, MeshPool& pool, int loads_per_update);

    void load(const ChunkKey& key);
    void drop(const ChunkKey& key);
    /// Has the chunks that have not started yet load by their distance from this one.
    void load_outward_from(ivec3 index);
    /// Notes that a chunk's samples have changed, whether or not it is loaded.
    void invalidate(const ChunkKey& key);

    /// Returns whether it has issued anything that changes the pool.
    bool update();
    /// Waits for the batches issued so far.
    void wait() const;

    TerrainState state() const;
    /// What the device has refused in the last update, if that was not room in the pool.
    const std::optional<Error>& refusal() const { return refusal_; }
    /// Whether a chunk has a mesh that meets those of all others of which this holds.
    bool is_in_step(const ChunkKey& key) const;
    /// In a world, new chunks get theirs even while an edit has no room. Only those are then in
    /// step that lie apart from the `outdated` ones.
    bool has_mesh(const ChunkKey& key) const;
    std::vector<ChunkKey> outdated() const;
    bool lacks_room(const ChunkKey& key) const;
    /// Moves meshes into the pool's gaps, so that its free room is in one piece; false if none
    /// moved.
    bool close_gaps();
    /// Whether no batch is going to read its samples.
    bool is_at_rest(const ChunkKey& key) const;
    /// Those whose meshes have changed since the last call, some perhaps twice.
    std::vector<ChunkKey> take_changed() { return std::exchange(changed_, {}); }

    const ChunkMap<LoadedChunk>& loaded() const { return chunks_; }
    /// Of no room if the chunk is not loaded.
    Lodging lodging_of(const ChunkKey& key) const;
    /// How often an edit has given a chunk its command, or taken it away.
    std::uint64_t late_commands() const { return late_commands_; }
    std::size_t loading_count() const { return loading_; }
    std::size_t dirty_count() const { return dirty_.size(); }
    std::size_t loads_per_update() const { return std::min(loads_per_update_, batch_size()); }
    std::size_t batch_size() const { return source_.batch_size(); }
    glm::vec<2, std::uint64_t> drawn() const { return drawn_; }

private:
    /// Notes a report's counts in its chunk. Null if that has been dropped since.
    LoadedChunk* take_in(std::uint64_t serial, const ChunkKey& key, const march::Report& report);
    void receive_size(std::uint64_t serial, const ChunkKey& key, const march::Report& report);
    void receive_mesh(std::uint64_t serial, const ChunkKey& key, const march::Report& report);
    const LoadedChunk* find(const ChunkKey& key) const;
    void set_drawn(LoadedChunk& chunk, uvec2 counts);

    void take_measured_chunks();
    /// False until the GPU has told what each needs.
    bool measure_dirty_chunks();
    void mesh_dirty_chunks();
    /// While an edit has no room.
    void mesh_new_chunks();
    void measure_new_chunks();
    /// False if the pool has none, even for the mesh as last reported.
    bool make_room(const ChunkKey& key, LoadedChunk& chunk);
    /// One box and several take different shaders, and no edit should have to compile them.
    void warm_up(const ChunkKey& new_chunk);
    /// Only `meshing_` gives the chunks their rooms.
    void submit(BatchQueue& queue, const std::vector<ChunkKey>& batch);
    void take_fingerprints(std::span<const march::Box> boxes, const gpu::BufferRange& reports);

    gpu::Device& device_;
    ChunkSource& source_;
    MeshPool& pool_;
    std::size_t loads_per_update_;
    const gpu::Program& fingerprint_pass_;
    gpu::ParameterBuffer boxes_;
    BatchQueue measuring_;
    BatchQueue meshing_;
    std::uint64_t next_serial_ = 0;
    /// One more than the first batch after the latest edit, and than the latest that has shown one.
    std::uint64_t batches_to_show_edits_ = 0;
    std::uint64_t batches_committed_ = 0;
    /// The latest that has taken the place of another, whose reports are lost.
    std::uint64_t batch_after_loss_ = 0;

    ChunkMap<LoadedChunk> chunks_;
    /// These two may still list chunks that were dropped, and twice those that were loaded again.
    std::deque<ChunkKey> queued_;
    std::deque<ChunkKey> measured_;
    std::size_t loading_ = 0;
    std::uint64_t late_commands_ = 0;
    ChunkSet dirty_;
    std::vector<ChunkKey> changed_;
    glm::vec<2, std::uint64_t> drawn_{0};

    bool needs_batch_ = false;
    bool batch_failed_ = false;
    bool out_of_room_ = false;
    bool has_new_chunks_ = false;
    std::optional<Error> refusal_;
};

} // namespace isomarch::terrain
