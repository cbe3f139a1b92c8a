# Defines Glslang::Glslang: the compiler, and the optimiser of SPIRV-Tools. Debian 12's package file
# for glslang does not look for what it links.
include(FindPackageHandleStandardArgs)
find_package(Threads QUIET)
find_package(SPIRV-Tools-opt CONFIG QUIET)
if(Threads_FOUND AND SPIRV-Tools-opt_FOUND)
    find_package(glslang CONFIG QUIET)
endif()
find_package_handle_standard_args(Glslang REQUIRED_VARS glslang_DIR glslang_FOUND)

if(Glslang_FOUND AND NOT TARGET Glslang::Glslang)
    add_library(Glslang::Glslang INTERFACE IMPORTED)
    target_link_libraries(Glslang::Glslang INTERFACE
        glslang::SPIRV glslang::glslang glslang::glslang-default-resource-limits SPIRV-Tools-opt)
endif()
