isomarch_module(extract
    SOURCES field.cpp field_shader.cpp mesh_copy.cpp mesh_storage.cpp report_queue.cpp
            shader_parameters.cpp surface.cpp texel_format.cpp user_glsl.cpp gpu_tiles.cpp
            glsl_outline.cpp
    PUBLIC isomarch::core isomarch::gl
    PRIVATE isomarch::march $<BUILD_INTERFACE:isomarch_glad> fmt::fmt-header-only glm::glm)
isomarch_embed(isomarch_extract shaders sample.comp pasted_prelude.glsl)
