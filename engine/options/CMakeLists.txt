find_package(CLI11 REQUIRED)

isomarch_module(options INTERNAL
    SOURCES command_line.cpp
    PUBLIC isomarch::jobs CLI11::CLI11)
