isomarch_find_or_leave(ISOMARCH_BUILD_GEOMETRY TBB)

isomarch_module(geometry
    SOURCES
        volume/blur.cpp volume/label_values.cpp volume/labels.cpp volume/paint.cpp
        mesh/bvh.cpp mesh/crossings.cpp mesh/measure.cpp mesh/solid.cpp mesh/topology.cpp
        mesh/walls.cpp
        nets/cell_split.cpp nets/label_meshes.cpp nets/net_builder.cpp
        distance/distance_field.cpp distance/narrow_band.cpp distance/orient.cpp
        distance/patches.cpp distance/sheets.cpp distance/skin.cpp distance/voxelise.cpp
        finish/collapser.cpp finish/finish.cpp finish/mover.cpp finish/restore.cpp
        finish/separate.cpp finish/shells.cpp finish/simplify.cpp finish/smooth.cpp
        finish/untangle.cpp
    PUBLIC isomarch::core
    PRIVATE fmt::fmt glm::glm TBB::tbb)
