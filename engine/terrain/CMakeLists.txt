isomarch_module(terrain
    SOURCES atlas.cpp batch_queue.cpp chunk_meshes.cpp chunk_source.cpp editor.cpp fill.cpp
            follower.cpp mesh_pool.cpp pinned_chunks.cpp placed_brush.cpp ray_caster.cpp review.cpp
            sample_store.cpp scratch_texture.cpp space.cpp terrain.cpp
            world/budget.cpp world/colliders.cpp world/draw_list.cpp world/loader.cpp
            world/octree.cpp world/picture.cpp world/wish.cpp world/workbench.cpp world/world.cpp
            world/world_state.cpp
            world/edits/archive.cpp world/edits/edit_queue.cpp world/edits/history.cpp
            world/edits/pager.cpp world/edits/stored_form.cpp
    PUBLIC isomarch::extract
    PRIVATE isomarch::march fmt::fmt-header-only glm::glm)
isomarch_embed(isomarch_terrain shaders
    brush.comp cast_ray.comp copy_samples.comp fill.comp fingerprint.comp move_meshes.comp
    world/list_draws.comp world/seams/count_seams.comp world/seams/finish_chunks.comp
    world/seams/thin_out.comp)
