find_package(CLI11 REQUIRED)

isomarch_module(options INTERNAL
    SOURCES advice.cpp command_line.cpp messages.cpp
    PUBLIC isomarch::jobs CLI11::CLI11)
