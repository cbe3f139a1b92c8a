# One folder is one target. Its public headers are in include/isomarch/, and its private ones are
# included by their path from the project's root.

# Gives a target of ours the project's language level, warnings and private include path.
function(isomarch_configure target)
    target_compile_features(${target} PUBLIC cxx_std_20)
    set_target_properties(${target} PROPERTIES CXX_EXTENSIONS OFF POSITION_INDEPENDENT_CODE ON)
    target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR})
    if(CMAKE_CXX_COMPILER_ID MATCHES "GNU|Clang")
        # Without contraction, value * slope + intercept rounds alike on every processor.
        target_compile_options(${target} PRIVATE -Wall -Wextra -Wpedantic -Wshadow -Wconversion
                                                 -Wno-sign-conversion -ffp-contract=off)
    endif()
endfunction()

# Stops the configuration if this folder includes a private header of a folder added after it.
function(isomarch_check_layering)
    file(RELATIVE_PATH folder ${PROJECT_SOURCE_DIR} ${CMAKE_CURRENT_SOURCE_DIR})
    set_property(GLOBAL APPEND PROPERTY ISOMARCH_FOLDERS ${folder})
    get_property(allowed GLOBAL PROPERTY ISOMARCH_FOLDERS)
    list(JOIN allowed "|" allowed)
    file(GLOB_RECURSE files *.cpp *.hpp *.glsl *.comp *.vert *.frag)
    foreach(file IN LISTS files)
        file(STRINGS ${file} includes REGEX "^#include \"(compute|engine|viewer)/")
        list(FILTER includes EXCLUDE REGEX "\"(${allowed})/")
        if(includes)
            message(FATAL_ERROR "${file} reaches above its layer: ${includes}")
        endif()
    endforeach()
endfunction()

# isomarch_module(NAME SOURCES ... [PUBLIC libraries...] [PRIVATE libraries...] [INTERNAL])
# Defines isomarch::NAME from the current folder. An INTERNAL module serves only our own programs.
function(isomarch_module name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "INTERNAL" "" "SOURCES;PUBLIC;PRIVATE")
    set(target isomarch_${name})
    if(arg_INTERNAL)
        add_library(${target} STATIC ${arg_SOURCES})
    else()
        add_library(${target} ${arg_SOURCES})
    endif()
    add_library(isomarch::${name} ALIAS ${target})
    isomarch_configure(${target})
    isomarch_check_layering()
    target_link_libraries(${target} PUBLIC ${arg_PUBLIC} PRIVATE ${arg_PRIVATE})
    if(EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/include)
        target_include_directories(${target} PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
    endif()
endfunction()
