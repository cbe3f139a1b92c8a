#pragma once

#include "engine/terrain/meshes/ray_caster.hpp"
#include "engine/terrain/world/budget.hpp"
#include "engine/terrain/world/colliders.hpp"
#include "engine/terrain/world/draw_list.hpp"
#include "engine/terrain/world/edits/edit_queue.hpp"
#include "engine/terrain/world/picture.hpp"
#include "engine/terrain/world/workbench.hpp"

namespace isomarch {

struct World::State {
    State(Context owner, const WorldOptions& options);

    /// `wanted` are pages to bring to the GPU, and the result is whether they are there.
    bool update(bool is_patient, std::span<const terrain::ChunkKey> wanted = {});
    /// Waits for all that the updates have started. Throws if no more of them would help.
    void wait();
    TerrainState state() const;
    WorldStatus take_status();
    MeshLayout culled(const Matrix4& world_to_clip);

    Context context;
    gpu::Device& device;
    double spacing;
    terrain::Extent extent;
    terrain::Budget budget;
    terrain::Archive archive;

    terrain::SampleStore samples;
    terrain::Editor editor;
    terrain::Review review;
    terrain::Pager pager;

    terrain::Workbench workbench;
    terrain::MeshPool pool;
    terrain::ChunkMeshes meshes;
    terrain::Loader loader;

    terrain::EditQueue edits;
    terrain::Picture picture;
    terrain::Colliders colliders;
    terrain::DrawList draws;
    terrain::RayCaster rays;

    std::uint64_t edit_count = 0;

private:
    void list_draws(bool has_meshed);
    /// Gives back what a large edit has taken beyond the budget.
    void shrink();

    /// What `draws` was chosen for: the picture's revision, and the late commands.
    std::pair<std::uint64_t, std::uint64_t> listed_{};
    bool has_changed_ = false;
    bool is_too_large_ = false;
    /// What the device has refused the edits in the last update.
    std::optional<Error> refusal_;
};

} // namespace isomarch
