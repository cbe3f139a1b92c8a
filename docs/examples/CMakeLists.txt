# A project of its own: copy this folder anywhere, and build it in one of two ways.
#   cmake -B build -DCMAKE_PREFIX_PATH=PREFIX   with an installed Isomarch
#   cmake -B build -DISOMARCH_URL=URL           with one that git fetches
cmake_minimum_required(VERSION 3.24)
project(isomarch_examples LANGUAGES C CXX)

if(ISOMARCH_URL)
    set(ISOMARCH_TAG main CACHE STRING "The branch, tag or commit to fetch")
    include(FetchContent)
    FetchContent_Declare(isomarch GIT_REPOSITORY ${ISOMARCH_URL} GIT_TAG ${ISOMARCH_TAG})
    FetchContent_MakeAvailable(isomarch)
elseif(NOT TARGET isomarch::isomarch)
    find_package(isomarch 1.0 REQUIRED COMPONENTS io OPTIONAL_COMPONENTS vulkan)
endif()

add_executable(export export.cpp)
target_link_libraries(export PRIVATE isomarch::isomarch isomarch::io)

# The other examples are hosts, with a window and an OpenGL loader of their own.
find_package(glfw3 REQUIRED)
find_package(glm REQUIRED)
find_program(GLAD glad REQUIRED)
set(glad ${PROJECT_BINARY_DIR}/generated)
add_custom_command(
    OUTPUT ${glad}/src/gl.c
    COMMAND ${GLAD} --quiet --reproducible --api gl:core=4.5 --extensions= --out-path ${glad} c
    VERBATIM)
add_library(host STATIC host.cpp ${glad}/src/gl.c)
target_compile_features(host PUBLIC cxx_std_20)
target_include_directories(host SYSTEM PUBLIC ${glad}/include)
target_link_libraries(host PUBLIC glfw glm::glm)

foreach(example embed particles terrain)
    add_executable(${example} ${example}.cpp)
    target_link_libraries(${example} PRIVATE host isomarch::isomarch)
endforeach()

add_subdirectory(game)

find_package(Vulkan 1.3 QUIET)
if(TARGET isomarch::vulkan AND TARGET Vulkan::glslangValidator)
    add_subdirectory(vulkan)
endif()
