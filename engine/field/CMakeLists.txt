isomarch_module(field
    SOURCES field.cpp field_shader.cpp find_bounds.cpp sampler.cpp shader_parameters.cpp texels.cpp
            field_reader.cpp paint/painters.cpp sparse/sparse_samples.cpp
            glsl/compiler_log.cpp glsl/entry.cpp glsl/loop_guard.cpp glsl/outline.cpp
            glsl/tokens.cpp glsl/user_glsl.cpp
    PUBLIC isomarch::core isomarch::gl
    PRIVATE isomarch::march $<BUILD_INTERFACE:isomarch_glad> fmt::fmt-header-only glm::glm)
isomarch_embed(isomarch_field shaders
    sample.comp glsl/count_rounds.comp glsl/pasted_prelude.glsl
    paint/paint_by_field.comp paint/paint_by_shader.comp paint/probe.comp
    sparse/fill_blocks.comp sparse/list_blocks.comp sparse/plan_samples.comp)
