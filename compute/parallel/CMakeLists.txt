isomarch_module(parallel
    SOURCES append_buffer.cpp prefix_sum.cpp
    PUBLIC isomarch::gpu
    PRIVATE fmt::fmt-header-only glm::glm)
isomarch_embed(isomarch_parallel shaders
    append.glsl append_commands.comp sum_segments.comp scan_segments.comp)
