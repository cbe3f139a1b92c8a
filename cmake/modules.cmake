# One folder is one target. Its public headers are in include/isomarch/, and its private ones are
# included by their path from the project's root.

# The name of the folders that hold this operating system's sources.
set(ISOMARCH_SYSTEM posix)
if(WIN32)
    set(ISOMARCH_SYSTEM windows)
endif()

# Compiles the sources that a target has so far as one file, which parses their headers once.
function(isomarch_unify target)
    set_property(TARGET ${target} PROPERTY UNITY_BUILD_MODE GROUP)
    get_target_property(sources ${target} SOURCES)
    if(NOT sources MATCHES ";")
        return()
    endif()
    list(FILTER sources EXCLUDE REGEX "(^|/)windows/[^/]*$") # The macros of windows.h would reach the rest.
    # Clang's analyser skips included files, unless the including one has this in its name.
    set_property(SOURCE ${sources} PROPERTY UNITY_GROUP UnifiedSource)
    # GCC takes an included source for a header, where anonymous types are a mistake.
    target_compile_options(${target} PRIVATE $<$<COMPILE_LANG_AND_ID:CXX,GNU>:-Wno-subobject-linkage>)
endfunction()

# Gives a target of ours the project's language level, warnings and private include path.
function(isomarch_configure target)
    target_compile_features(${target} PUBLIC cxx_std_20)
    set_target_properties(${target} PROPERTIES CXX_EXTENSIONS OFF POSITION_INDEPENDENT_CODE ON)
    target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR})
    if(MSVC)
        target_compile_options(${target} PRIVATE /W3 /bigobj /permissive- /utf-8 /Zc:__cplusplus
            $<IF:$<CXX_COMPILER_ID:Clang>,/clang:-ffp-contract=off,/Zc:preprocessor>)
    elseif(CMAKE_CXX_COMPILER_ID MATCHES "GNU|Clang")
        # Without contraction, value * slope + intercept rounds alike on every processor.
        target_compile_options(${target} PRIVATE -Wall -Wextra -Wpedantic -Wshadow -Wconversion
                                                 -Wno-sign-conversion -ffp-contract=off)
        # Clang blames std::stable_sort's callers for a deprecated call within libstdc++ 12.
        target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:Clang>:-Wno-deprecated-declarations>)
    endif()
    if(WIN32)
        target_compile_definitions(${target} PRIVATE NOMINMAX WIN32_LEAN_AND_MEAN _CRT_SECURE_NO_WARNINGS)
        set_property(TARGET ${target} PROPERTY WINDOWS_EXPORT_ALL_SYMBOLS ${BUILD_SHARED_LIBS})
    endif()
    if(CMAKE_UNITY_BUILD)
        isomarch_unify(${target})
    endif()
endfunction()

# isomarch_program(TARGET FILE_NAME SOURCES...)
function(isomarch_program target name)
    add_executable(${target} ${ARGN})
    set_target_properties(${target} PROPERTIES OUTPUT_NAME ${name})
    isomarch_configure(${target})
    target_compile_definitions(${target} PRIVATE ISOMARCH_VERSION="${PROJECT_VERSION}")
    isomarch_optimise_lightly(${target})
    if(WIN32)
        target_sources(${target} PRIVATE ${PROJECT_SOURCE_DIR}/cmake/windows/program.$<IF:$<BOOL:${MSVC}>,manifest,rc>)
    endif()
endfunction()

# For code that is slow to optimise, as with CLI11, nlohmann-json or Catch2, and whose work is done elsewhere.
function(isomarch_optimise_lightly target)
    if(NOT MSVC)
        target_compile_options(${target} PRIVATE $<$<CONFIG:Release>:-O1> $<$<CONFIG:Debug>:-O0>)
    endif()
endfunction()

# Vulkan's structs and those of our C library are filled by name, and what is left out is meant to be zero.
function(isomarch_allow_partial_structs target scope)
    target_compile_options(${target} ${scope} $<$<CXX_COMPILER_ID:GNU,Clang>:-Wno-missing-field-initializers>)
endfunction()

# Stops the configuration if this folder includes a private header of a folder added after it.
function(isomarch_check_layering)
    file(RELATIVE_PATH folder ${PROJECT_SOURCE_DIR} ${CMAKE_CURRENT_SOURCE_DIR})
    get_property(allowed GLOBAL PROPERTY ISOMARCH_FOLDERS)
    list(APPEND allowed ${folder})
    if(NOT folder MATCHES "cli|viewer") # Nothing builds on a program, not even the other one.
        set_property(GLOBAL APPEND PROPERTY ISOMARCH_FOLDERS ${folder})
    endif()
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
# Defines isomarch::NAME from the current folder. An INTERNAL module serves only our own programs;
# any other is installed, and the namespace of each library that it links names that one's package.
function(isomarch_module name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "INTERNAL" "" "SOURCES;PUBLIC;PRIVATE")
    set(target isomarch_${name})
    if(arg_INTERNAL)
        add_library(${target} STATIC ${arg_SOURCES})
    else()
        add_library(${target} ${arg_SOURCES})
        set_target_properties(${target} PROPERTIES
            VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})
        # Deferred, since the folder may go on to link more.
        cmake_language(EVAL CODE
            "cmake_language(DEFER CALL isomarch_install_library ${target} ${name})")
    endif()
    if(NOT ISOMARCH_INSTALL AND NOT PROJECT_IS_TOP_LEVEL)
        set_property(TARGET ${target} PROPERTY EXCLUDE_FROM_ALL ON) # Built if the host links it.
    endif()
    add_library(isomarch::${name} ALIAS ${target})
    isomarch_configure(${target})
    isomarch_check_layering()
    target_link_libraries(${target} PUBLIC ${arg_PUBLIC} PRIVATE ${arg_PRIVATE})
    if(EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/include)
        target_include_directories(${target} PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
    endif()
endfunction()

# The option ISOMARCH_BUILD_<name>. Inside a host's build it is AUTO, so that the module demands
# nothing of a host that does not use it.
function(isomarch_optional_module name description)
    set(default AUTO)
    if(PROJECT_IS_TOP_LEVEL)
        set(default ON)
    endif()
    set(ISOMARCH_BUILD_${name} ${default}
        CACHE STRING "Build ${description}: ON, OFF, or AUTO for when its libraries are found")
endfunction()

# Finds the packages of an optional module. If one is missing under AUTO, leaves the module's folder.
macro(isomarch_find_or_leave option)
    foreach(package ${ARGN})
        if(${option} STREQUAL "AUTO")
            find_package(${package} QUIET)
        else()
            find_package(${package} REQUIRED)
        endif()
        if(NOT ${package}_FOUND)
            message(STATUS "Isomarch goes without ${option}, which needs ${package}")
            return()
        endif()
    endforeach()
endmacro()
