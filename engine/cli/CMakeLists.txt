find_package(TBB REQUIRED)

# What is timed, apart from the command, which is less optimised.
isomarch_module(bench INTERNAL
    SOURCES
        bench/bandwidth.cpp bench/buffer_pass.cpp bench/cpu_bench.cpp bench/extraction_bench.cpp
        bench/fingerprint.cpp bench/frame_bench.cpp bench/prefix_sum_bench.cpp bench/sections.cpp
        bench/sparse_bench.cpp bench/terrain_bench.cpp bench/volumes.cpp bench/workloads.cpp
        bench/world_bench.cpp
    PUBLIC isomarch::jobs
    PRIVATE isomarch::cpu TBB::tbb)
isomarch_embed(isomarch_bench shaders
    bench/copy_buffer.comp bench/fill_buffer.comp bench/read_buffer.comp bench/workloads.glsl
    bench/world.glsl)

add_executable(isomarch_cli
    arguments.cpp check_command.cpp devices_command.cpp info_command.cpp main.cpp mesh_command.cpp
    terminal.cpp
    bench/bench_command.cpp bench/bench_report.cpp bench/cpu_bench_command.cpp)
set_target_properties(isomarch_cli PROPERTIES OUTPUT_NAME isomarch)
isomarch_configure(isomarch_cli)
target_compile_definitions(isomarch_cli PRIVATE ISOMARCH_VERSION="${PROJECT_VERSION}")
target_link_libraries(isomarch_cli PRIVATE isomarch::bench isomarch::options)
# CLI11 and nlohmann-json are slow to optimise, and the work is done elsewhere.
target_compile_options(isomarch_cli PRIVATE $<$<CONFIG:Release>:-O1> $<$<CONFIG:Debug>:-O0>)
