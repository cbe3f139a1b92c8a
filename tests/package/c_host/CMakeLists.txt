# A host that has no C++ compiler.
cmake_minimum_required(VERSION 3.24)
project(c_host LANGUAGES C)

find_package(isomarch 1.0 REQUIRED COMPONENTS c)
add_executable(mesh ../examples/c/mesh.c)
target_link_libraries(mesh PRIVATE isomarch::c)
