# A host that only meshes and draws, and has no library but those that it is allowed.
cmake_minimum_required(VERSION 3.24)
project(bare_host LANGUAGES CXX)

macro(find_package name)
    if("${name}" IN_LIST ALLOWED_PACKAGES)
        _find_package(${ARGV})
    elseif("${ARGN}" MATCHES REQUIRED)
        message(FATAL_ERROR "Isomarch demands ${name} of a host that only meshes and draws")
    endif()
endmacro()

if(ISOMARCH_FOLDER)
    add_subdirectory(${ISOMARCH_FOLDER} isomarch)
else()
    find_package(isomarch REQUIRED)
endif()

add_executable(bare_host main.cpp)
set_property(TARGET bare_host PROPERTY UNITY_BUILD OFF) # The test looks at this file's own command.
target_link_libraries(bare_host PRIVATE isomarch::isomarch)
