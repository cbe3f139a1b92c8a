# Defines imgui::imgui. Debian describes it only to pkg-config, and keeps the back ends' headers in
# a folder of their own.
find_package(imgui CONFIG QUIET)
if(NOT imgui_FOUND)
    find_package(PkgConfig REQUIRED)
    pkg_check_modules(IMGUI REQUIRED IMPORTED_TARGET imgui)
    find_path(IMGUI_BACKENDS imgui_impl_glfw.h HINTS ${IMGUI_INCLUDE_DIRS} PATH_SUFFIXES backends
              REQUIRED)
    target_include_directories(PkgConfig::IMGUI INTERFACE ${IMGUI_BACKENDS})
    add_library(imgui::imgui ALIAS PkgConfig::IMGUI)
endif()
