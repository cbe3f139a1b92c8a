find_package(CLI11 REQUIRED)
find_package(nlohmann_json REQUIRED)

isomarch_module(options INTERNAL
    SOURCES advice.cpp command_line.cpp completion.cpp export_options.cpp export_report.cpp
            manual.cpp messages.cpp
    PUBLIC isomarch::jobs CLI11::CLI11 nlohmann_json::nlohmann_json)
isomarch_optimise_lightly(isomarch_options)
