#pragma once

#include "engine/terrain/follower.hpp"
#include "engine/terrain/meshes/ray_caster.hpp"
#include "engine/terrain/pinned_chunks.hpp"
#include "engine/terrain/samples/editor.hpp"
#include "engine/terrain/samples/review.hpp"

namespace isomarch {

struct Terrain::State {
    State(Context owner, const TerrainOptions& options);

    /// Notes that these samples have changed.
    void invalidate(const terrain::Block& changed);
    void update(bool is_patient);
    TerrainStatus take_status();

    Context context;
    gpu::Device& device;
    double spacing;
    terrain::SampleStore samples;
    terrain::Editor editor;
    terrain::Review review;
    terrain::PinnedChunks source;
    terrain::MeshPool pool;
    terrain::ChunkMeshes meshes;
    terrain::Follower follower;
    terrain::RayCaster rays;
};

} // namespace isomarch
