isomarch_module(render
    SOURCES camera.cpp occluder.cpp offscreen.cpp raster_state.cpp renderer.cpp view.cpp
    PUBLIC isomarch::extract
    PRIVATE isomarch::march $<BUILD_INTERFACE:isomarch_glad> fmt::fmt-header-only glm::glm)
isomarch_embed(isomarch_render shaders mesh.vert whiskers.geom line.frag normals.frag order.frag
               painted.frag plain.frag strata.frag halve_occupancy.comp occupancy.comp)
