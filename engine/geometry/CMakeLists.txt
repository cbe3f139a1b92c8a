isomarch_find_or_leave(ISOMARCH_BUILD_GEOMETRY TBB)

isomarch_module(geometry
    SOURCES
        distance/distance_field.cpp distance/distance_probe.cpp distance/narrow_band.cpp
        distance/orient.cpp distance/patches.cpp distance/sheets.cpp distance/skin.cpp
        distance/voxelise.cpp
        finish/drop_shells.cpp finish/finish.cpp finish/hollow.cpp finish/limits.cpp finish/mover.cpp
        finish/restore.cpp finish/smooth.cpp finish/vertex_gap.cpp
        measure/check.cpp measure/deviation.cpp measure/measure.cpp measure/thickness.cpp
        mesh/fans.cpp mesh/joining.cpp mesh/normals.cpp mesh/shells.cpp mesh/topology.cpp mesh/walls.cpp
        nets/cell_split.cpp nets/label_meshes.cpp nets/net_builder.cpp
        search/box_tree.cpp search/bvh.cpp search/crossings.cpp search/predicates.cpp search/solid.cpp
        search/triangle_pair.cpp
        sharp/features.cpp sharp/mend.cpp sharp/sharpen.cpp sharp/true_surface.cpp
        simplify/collapse_block.cpp simplify/collapse_rules.cpp simplify/collapsible.cpp
        simplify/division.cpp simplify/history.cpp simplify/simplify.cpp simplify/tile_simplifier.cpp
        simplify/tolerance_guard.cpp simplify/undo_harm.cpp simplify/volume_budget.cpp
        volume/blur.cpp volume/color_by.cpp volume/label_values.cpp volume/labels.cpp
    PUBLIC isomarch::core
    PRIVATE isomarch::cpu fmt::fmt glm::glm TBB::tbb)
# Otherwise GCC inlines no function that a shared library might export, even in the inner loops.
target_compile_options(isomarch_geometry PRIVATE $<$<CXX_COMPILER_ID:GNU>:-fno-semantic-interposition>)
