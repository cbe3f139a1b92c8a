isomarch_module(extract
    SOURCES gpu_tiles.cpp mesh_copy.cpp mesh_layout.cpp mesh_storage.cpp report_queue.cpp surface.cpp
            vertex_extra.cpp
    PUBLIC isomarch::field
    PRIVATE isomarch::march $<BUILD_INTERFACE:isomarch_glad> fmt::fmt-header-only glm::glm)
