find_package(TBB REQUIRED)

isomarch_module(app INTERNAL
    SOURCES
        advice.cpp command_line.cpp compare.cpp devices.cpp export_job.cpp input.cpp mesh_output.cpp
        samples.cpp sources.cpp timing.cpp units.cpp
        bench/bandwidth.cpp bench/buffer_pass.cpp bench/cpu_bench.cpp bench/extraction_bench.cpp
        bench/fingerprint.cpp bench/frame_bench.cpp bench/prefix_sum_bench.cpp bench/sections.cpp
        bench/terrain_bench.cpp bench/volumes.cpp bench/workloads.cpp
    PUBLIC isomarch::isomarch isomarch::geometry isomarch::io isomarch::march isomarch_glad fmt::fmt
           glm::glm
    PRIVATE isomarch::cpu TBB::tbb)
isomarch_embed(isomarch_app shaders bench/copy_buffer.comp
    bench/fill_buffer.comp bench/fingerprint.comp bench/read_buffer.comp bench/workloads.glsl)
isomarch_embed(isomarch_app fields
    ../../data/caves.glsl ../../data/gyroid.glsl ../../data/metaballs.glsl ../../data/part.glsl)
