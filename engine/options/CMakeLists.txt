find_package(CLI11 REQUIRED)
find_package(nlohmann_json REQUIRED)

isomarch_module(options INTERNAL
    SOURCES advice.cpp command_line.cpp export_options.cpp export_report.cpp messages.cpp
    PUBLIC isomarch::jobs CLI11::CLI11 nlohmann_json::nlohmann_json)
# Those two are slow to optimise, and the work is done elsewhere.
target_compile_options(isomarch_options PRIVATE $<$<CONFIG:Release>:-O1> $<$<CONFIG:Debug>:-O0>)
