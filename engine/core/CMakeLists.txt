isomarch_module(core
    SOURCES grid.cpp grid_mesh.cpp level.cpp sample_box.cpp
            histogram.cpp sample_type.cpp validate.cpp volume.cpp world_space.cpp
            regions.cpp tiling.cpp welder.cpp color.cpp mesh.cpp percentile.cpp space.cpp units.cpp
            creases.cpp
    PUBLIC isomarch::base
    PRIVATE fmt::fmt-header-only glm::glm)
