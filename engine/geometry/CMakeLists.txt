find_package(TBB REQUIRED)

isomarch_module(geometry
    SOURCES blur.cpp bvh.cpp distance_field.cpp labels.cpp measure.cpp
            narrow_band.cpp skin.cpp solid.cpp
            topology.cpp voxelise.cpp
    PUBLIC isomarch::core
    PRIVATE fmt::fmt glm::glm TBB::tbb)
