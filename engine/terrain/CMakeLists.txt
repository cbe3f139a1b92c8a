isomarch_module(terrain
    SOURCES atlas.cpp batch_queue.cpp chunk_meshes.cpp editor.cpp follower.cpp
            mesh_pool.cpp placed_brush.cpp ray_caster.cpp sample_store.cpp scratch_texture.cpp
            space.cpp terrain.cpp
    PUBLIC isomarch::extract
    PRIVATE isomarch::march fmt::fmt-header-only glm::glm)
isomarch_embed(isomarch_terrain shaders
    brush.comp cast_ray.comp copy_samples.comp fill.comp move_meshes.comp)
