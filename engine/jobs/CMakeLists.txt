find_package(TBB REQUIRED)

isomarch_module(jobs INTERNAL
    SOURCES coloring.cpp compare.cpp devices.cpp export_checks.cpp export_job.cpp extractor.cpp
            frame.cpp input.cpp levels.cpp mesh_output.cpp palette.cpp parts.cpp pieces.cpp
            reading.cpp samples.cpp sources.cpp timing.cpp
    PUBLIC isomarch::isomarch isomarch::geometry isomarch::io isomarch::march isomarch_glad fmt::fmt
           glm::glm
    PRIVATE isomarch::cpu TBB::tbb)
if(TARGET isomarch::vulkan)
    target_link_libraries(isomarch_jobs PRIVATE isomarch::vulkan_device)
    target_compile_definitions(isomarch_jobs PRIVATE ISOMARCH_WITH_VULKAN)
endif()
isomarch_embed(isomarch_jobs fields
    ../../data/caves.glsl ../../data/gyroid.glsl ../../data/metaballs.glsl ../../data/part.glsl)
