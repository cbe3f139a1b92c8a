isomarch_module(core
    SOURCES
        color.cpp grid.cpp regions.cpp sample_box.cpp space.cpp units.cpp validate.cpp
        mesh/creases.cpp mesh/grid_mesh.cpp mesh/mesh.cpp mesh/world_space.cpp
        tiles/tiling.cpp tiles/welder.cpp
        volume/histogram.cpp volume/level.cpp volume/percentile.cpp volume/sample_type.cpp
        volume/volume.cpp volume/volume_source.cpp
    PUBLIC isomarch::base
    PRIVATE fmt::fmt-header-only glm::glm)
