cmake_minimum_required(VERSION 3.24)
project(isomarch VERSION 0.1.0 DESCRIPTION "GPU marching cubes" LANGUAGES C CXX)

option(ISOMARCH_BUILD_GEOMETRY "Build isomarch::geometry, which measures and finishes meshes" ON)
option(ISOMARCH_BUILD_IO "Build isomarch::io, the file readers and writers" ON)
option(ISOMARCH_BUILD_PROGRAMS "Build the programs" ${PROJECT_IS_TOP_LEVEL})
option(ISOMARCH_BUILD_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})

if(PROJECT_IS_TOP_LEVEL)
    if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
        set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
    endif()
    set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
endif()

include(cmake/modules.cmake)
include(cmake/embed.cmake)

find_package(fmt REQUIRED)
find_package(glm REQUIRED)

# Lowest first: a folder can use only those added before it.
add_subdirectory(compute/base)
add_subdirectory(compute/gl)
add_subdirectory(compute/parallel)
add_subdirectory(compute/march)
add_subdirectory(engine/core)
add_subdirectory(engine/extract)
add_subdirectory(engine/render)

add_library(isomarch INTERFACE)
add_library(isomarch::isomarch ALIAS isomarch)
target_link_libraries(isomarch INTERFACE isomarch::extract isomarch::render)

if(ISOMARCH_BUILD_GEOMETRY)
    add_subdirectory(engine/geometry)
endif()
if(ISOMARCH_BUILD_IO)
    add_subdirectory(engine/io)
endif()
if(ISOMARCH_BUILD_PROGRAMS)
    add_subdirectory(engine/app)
    add_subdirectory(engine/cli)
endif()

if(ISOMARCH_BUILD_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()
