find_package(CLI11 REQUIRED)
find_package(nlohmann_json REQUIRED)

add_executable(isomarch_cli
    arguments.cpp bench_command.cpp bench_report.cpp cpu_bench_command.cpp
    info_command.cpp main.cpp mesh_command.cpp terminal.cpp)
set_target_properties(isomarch_cli PROPERTIES OUTPUT_NAME isomarch)
isomarch_configure(isomarch_cli)
isomarch_check_layering()
target_compile_definitions(isomarch_cli PRIVATE ISOMARCH_VERSION="${PROJECT_VERSION}")
target_link_libraries(isomarch_cli PRIVATE isomarch::app CLI11::CLI11 nlohmann_json::nlohmann_json)
# CLI11 and nlohmann-json are slow to optimise, and the work is done elsewhere.
target_compile_options(isomarch_cli PRIVATE $<$<CONFIG:Release>:-O1> $<$<CONFIG:Debug>:-O0>)
