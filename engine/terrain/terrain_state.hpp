#pragma once

#include "engine/terrain/editor.hpp"
#include "engine/terrain/follower.hpp"
#include "engine/terrain/ray_caster.hpp"

namespace isomarch {

struct Terrain::State {
    State(Context owner, const TerrainOptions& options);

    TerrainStatus take_status();

    Context context;
    double spacing;
    terrain::SampleStore samples;
    terrain::Editor editor;
    terrain::ChunkMeshes meshes;
    terrain::Follower follower;
    terrain::RayCaster rays;
};

} // namespace isomarch
