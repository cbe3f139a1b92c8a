isomarch_module(terrain
    SOURCES
        follower.cpp pinned_chunks.cpp space.cpp terrain.cpp
        meshes/batch_queue.cpp meshes/chunk_meshes.cpp meshes/chunk_source.cpp meshes/mesh_pool.cpp
        meshes/ray_caster.cpp
        samples/atlas.cpp samples/editor.cpp samples/fill.cpp samples/placed_brush.cpp
        samples/review.cpp samples/sample_store.cpp samples/scratch_texture.cpp
        world/budget.cpp world/colliders.cpp world/draw_list.cpp world/loader.cpp world/octree.cpp
        world/picture.cpp world/wish.cpp world/workbench.cpp world/world.cpp world/world_state.cpp
        world/edits/archive.cpp world/edits/edit_queue.cpp world/edits/history.cpp world/edits/pager.cpp
        world/edits/stored_form.cpp
    PUBLIC isomarch::extract
    PRIVATE isomarch::march fmt::fmt-header-only glm::glm)
isomarch_embed(isomarch_terrain shaders
    meshes/cast_ray.comp meshes/fingerprint.comp meshes/move_meshes.comp
    samples/brush.comp samples/copy_samples.comp samples/fill.comp
    world/list_draws.comp
    world/seams/count_seams.comp world/seams/finish_chunks.comp world/seams/thin_out.comp)
