find_package(TBB REQUIRED)

isomarch_module(jobs INTERNAL
    SOURCES
        compare.cpp devices.cpp timing.cpp
        export/export_checks.cpp export/export_job.cpp export/extractor.cpp export/finishing.cpp
        export/frame.cpp export/mesh_output.cpp export/palette.cpp export/parts.cpp export/pieces.cpp
        export/samples.cpp
        input/coloring.cpp input/input.cpp input/levels.cpp input/reading.cpp input/sources.cpp
    PUBLIC isomarch::isomarch isomarch::geometry isomarch::io isomarch::march isomarch_glad fmt::fmt
           glm::glm
    PRIVATE isomarch::cpu TBB::tbb)
if(TARGET isomarch::vulkan)
    target_link_libraries(isomarch_jobs PRIVATE isomarch::vulkan_device)
    target_compile_definitions(isomarch_jobs PRIVATE ISOMARCH_WITH_VULKAN)
endif()
isomarch_embed(isomarch_jobs fields
    ../../data/caves.glsl ../../data/gyroid.glsl ../../data/metaballs.glsl ../../data/part.glsl)
