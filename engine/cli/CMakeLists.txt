find_package(TBB REQUIRED)

# What is timed, apart from the command, which is less optimised.
isomarch_module(bench INTERNAL
    SOURCES
        bench/cpu_bench.cpp bench/extraction_bench.cpp bench/fingerprint.cpp bench/volumes.cpp
        bench/workloads.cpp
        bench/bandwidth/bandwidth.cpp bench/bandwidth/buffer_pass.cpp
        bench/sections/frame_bench.cpp bench/sections/prefix_sum_bench.cpp bench/sections/sections.cpp
        bench/sections/sparse_bench.cpp bench/sections/terrain_bench.cpp bench/sections/world_bench.cpp
    PUBLIC isomarch::jobs
    PRIVATE isomarch::cpu TBB::tbb)
isomarch_embed(isomarch_bench shaders
    bench/bandwidth/copy_buffer.comp bench/bandwidth/fill_buffer.comp bench/bandwidth/read_buffer.comp
    bench/sections/world.glsl bench/workloads.glsl)

isomarch_program(isomarch_cli isomarch
    arguments.cpp check_command.cpp devices_command.cpp info_command.cpp main.cpp mesh_command.cpp
    terminal.cpp
    bench/bench_command.cpp bench/bench_report.cpp bench/cpu_bench_command.cpp)
target_link_libraries(isomarch_cli PRIVATE isomarch::bench isomarch::options)
