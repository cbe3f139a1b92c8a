isomarch_module(march
    SOURCES atomic_pipeline.cpp case_buffer.cpp pipeline.cpp scan_pipeline.cpp
    PUBLIC isomarch::gl
    PRIVATE $<BUILD_INTERFACE:isomarch_glad> fmt::fmt-header-only glm::glm)
isomarch_embed(isomarch_march shaders
    signs.comp count.comp count_small.comp prefix_sum.comp write_vertices.comp write_triangles.comp write_cells.comp
    key_ranges.comp atomic.comp atomic_grouped.comp atomic_commit.comp)
