# fmt as headers alone. Debian's own package file names its library for Linux.
foreach(target fmt::fmt fmt::fmt-header-only)
    if(NOT TARGET ${target})
        add_library(${target} INTERFACE IMPORTED)
        target_compile_definitions(${target} INTERFACE FMT_HEADER_ONLY=1)
        target_include_directories(${target} INTERFACE ${CMAKE_CURRENT_LIST_DIR}/../../../include)
    endif()
endforeach()
