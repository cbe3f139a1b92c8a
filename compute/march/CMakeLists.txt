isomarch_module(march
    SOURCES atomic/atomic_pipeline.cpp common/case_buffer.cpp common/pipeline.cpp common/source.cpp
            scan/scan_pipeline.cpp methods.cpp
    PUBLIC isomarch::gpu
    PRIVATE fmt::fmt-header-only glm::glm)
isomarch_embed(isomarch_march shaders
    atomic/atomic.comp atomic/atomic_commit.comp atomic/atomic_grouped.comp atomic/atomic_place.comp
    scan/count.comp scan/find_missing.comp scan/keep_cells.comp scan/key_ranges.comp
    scan/prefix_sum.comp scan/sift_bricks.comp scan/write_cells.comp scan/write_triangles.comp
    scan/write_vertices.comp)
