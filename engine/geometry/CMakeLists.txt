isomarch_find_or_leave(ISOMARCH_BUILD_GEOMETRY TBB)

isomarch_module(geometry
    SOURCES blur.cpp bvh.cpp collapser.cpp distance_field.cpp finish.cpp labels.cpp measure.cpp
            narrow_band.cpp orient.cpp separate.cpp shells.cpp simplify.cpp skin.cpp smooth.cpp
            solid.cpp topology.cpp voxelise.cpp
    PUBLIC isomarch::core
    PRIVATE fmt::fmt glm::glm TBB::tbb)
