# Debian builds stb as a library, with no package file. Elsewhere it is headers alone, which each
# target that uses them compiles.
include(FindPackageHandleStandardArgs)
find_path(Stb_INCLUDE_DIR stb_image.h PATH_SUFFIXES stb)
find_library(Stb_LIBRARY stb)
if(Stb_LIBRARY)
    include(${CMAKE_CURRENT_LIST_DIR}/import_library.cmake)
    isomarch_import_library(Stb stb stb_image.h stb)
    return()
endif()

find_package_handle_standard_args(Stb REQUIRED_VARS Stb_INCLUDE_DIR)
if(Stb_FOUND AND NOT TARGET Stb::Stb)
    file(CONFIGURE OUTPUT ${CMAKE_CURRENT_BINARY_DIR}/stb.c CONTENT [[
#define STB_IMAGE_IMPLEMENTATION
#define STB_IMAGE_WRITE_IMPLEMENTATION
#include <stb_image.h>
#include <stb_image_write.h>
]])
    add_library(Stb::Stb INTERFACE IMPORTED)
    target_include_directories(Stb::Stb INTERFACE ${Stb_INCLUDE_DIR})
    target_sources(Stb::Stb INTERFACE ${CMAKE_CURRENT_BINARY_DIR}/stb.c)
endif()
