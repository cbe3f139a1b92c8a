isomarch_find_or_leave(ISOMARCH_BUILD_GEOMETRY TBB)

isomarch_module(geometry
    SOURCES
        volume/blur.cpp volume/label_values.cpp volume/labels.cpp volume/paint.cpp
        mesh/box_tree.cpp mesh/bvh.cpp mesh/check.cpp mesh/crossings.cpp mesh/deviation.cpp
        mesh/fans.cpp mesh/measure.cpp mesh/predicates.cpp mesh/solid.cpp mesh/topology.cpp mesh/triangle_pair.cpp
        mesh/joining.cpp mesh/normals.cpp mesh/thickness.cpp mesh/walls.cpp
        sharp/features.cpp sharp/mend.cpp sharp/sharpen.cpp sharp/true_surface.cpp
        distance/distance_probe.cpp
        nets/cell_split.cpp nets/label_meshes.cpp nets/net_builder.cpp
        distance/distance_field.cpp distance/narrow_band.cpp distance/orient.cpp
        distance/patches.cpp distance/sheets.cpp distance/skin.cpp distance/voxelise.cpp
        finish/finish.cpp finish/mover.cpp finish/restore.cpp finish/shells.cpp finish/smooth.cpp
        finish/hollow.cpp finish/limits.cpp finish/vertex_gap.cpp
        simplify/collapse_block.cpp simplify/collapse_rules.cpp simplify/collapsible.cpp
        simplify/division.cpp simplify/history.cpp simplify/simplify.cpp
        simplify/tile_simplifier.cpp simplify/tolerance_guard.cpp simplify/undo_harm.cpp simplify/volume_budget.cpp
    PUBLIC isomarch::core
    PRIVATE isomarch::cpu fmt::fmt glm::glm TBB::tbb)
# Otherwise GCC inlines no function that a shared library might export, even in the inner loops.
target_compile_options(isomarch_geometry PRIVATE $<$<CXX_COMPILER_ID:GNU>:-fno-semantic-interposition>)
