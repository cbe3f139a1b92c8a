# A host that links the optional modules without asking for them by name.
cmake_minimum_required(VERSION 3.24)
project(full_host LANGUAGES CXX)

find_package(isomarch REQUIRED)
find_package(isomarch REQUIRED) # As a second folder of the host would.
add_executable(full_host main.cpp)
target_link_libraries(full_host PRIVATE isomarch::cpu isomarch::geometry isomarch::io)
