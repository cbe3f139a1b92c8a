#pragma once

#include "engine/terrain/batch_queue.hpp"
#include "engine/terrain/mesh_pool.hpp"
#include "engine/terrain/sample_store.hpp"

namespace isomarch::terrain {

struct LoadedChunk {
    enum class Stage { queued, measuring, meshing };

    Stage stage = Stage::queued;
    /// Its slot in the atlas, and so its draw command, once it has left the queue.
    uint slot = 0;
    Room room{};
    /// Vertices and triangles, as last reported.
    uvec2 needed{0};
    uvec2 drawn{0};
    /// The serial numbers of its first batch, and of the first that can see its present samples.
    std::uint64_t first_batch = 0;
    std::uint64_t due_batch = 0;
    /// Set by an edit, since one is seldom the last.
    bool wants_spare_room = false;
    /// Whether `needed` is of its present samples.
    bool need_is_known = false;
    /// Whether it may be part of the world as drawn, if only as empty space.
    bool is_shown = false;
};

/// Keeps the meshes of the loaded chunks up with their samples, without waiting.
///
/// A batch commits whole or not at all, and the CPU learns which only later. So a chunk stays
/// dirty, and is in every batch, until one is known to have committed it: no batch can then show a
/// new mesh beside an outdated one. A new chunk would fail its batch for want of room, so it is
/// first measured in a batch of other new chunks.
class ChunkMeshes {
public:
    ChunkMeshes(gpu::Device& device, SampleStore& samples, const TerrainOptions& options);

    void load(ivec3 index);
    void drop(ivec3 index);
    /// Notes that these samples have changed.
    void invalidate(const Block& samples);

    void update();
    /// Waits for the batches issued so far.
    void wait() const;
    TerrainState state() const;
    /// Starts the list of changed chunks afresh.
    TerrainStatus take_status();

    const ChunkMap<LoadedChunk>& loaded() const { return chunks_; }
    const MeshPool& pool() const { return pool_; }

private:
    /// Notes a report's counts in its chunk. Null if that has been dropped since.
    LoadedChunk* take_in(std::uint64_t serial, ivec3 index, const march::Report& report);
    void receive_size(std::uint64_t serial, ivec3 index, const march::Report& report);
    void receive_mesh(std::uint64_t serial, ivec3 index, const march::Report& report);
    void set_drawn(LoadedChunk& chunk, uvec2 counts);

    void mesh_dirty_chunks();
    void measure_new_chunks();
    /// False if the device has none, even for the mesh as last reported.
    bool make_room(ivec3 index, LoadedChunk& chunk);
    /// One box and several take different shaders, and no edit should have to compile them.
    void warm_up(ivec3 new_chunk);
    void submit(BatchQueue& queue, const std::vector<ivec3>& batch);
    std::size_t largest_batch() const;

    gpu::Device& device_;
    SampleStore& samples_;
    std::size_t loads_per_update_;
    std::unique_ptr<march::Pipeline> pipeline_;
    MeshPool pool_;
    BatchQueue measuring_;
    BatchQueue meshing_;
    std::uint64_t next_serial_ = 0;

    ChunkMap<LoadedChunk> chunks_;
    std::deque<ivec3> queued_;
    std::size_t unmeasured_ = 0;
    ChunkSet dirty_;
    std::vector<Int3> changed_;
    glm::vec<2, std::uint64_t> drawn_{0};

    bool needs_batch_ = false;
    bool batch_failed_ = false;
    bool out_of_room_ = false;
};

} // namespace isomarch::terrain
