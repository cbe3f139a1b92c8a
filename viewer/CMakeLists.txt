list(APPEND CMAKE_MODULE_PATH ${PROJECT_SOURCE_DIR}/cmake)
find_package(glfw3 3.3 REQUIRED)
find_package(Stb MODULE REQUIRED)
find_package(Threads REQUIRED)
include(import_imgui)

# The state and the actions, which need no window.
isomarch_module(viewer_model INTERNAL
    SOURCES
        model/canvas.cpp model/comparison.cpp model/document.cpp model/examples.cpp
        model/exporting.cpp model/figures.cpp model/files.cpp model/live_surface.cpp model/look.cpp
        model/notices.cpp model/opening.cpp model/orbit.cpp model/outline.cpp model/overview.cpp
        model/scene.cpp model/sculpting.cpp model/slice.cpp model/sweep.cpp model/tasks.cpp
        model/dressing.cpp model/painting.cpp model/parts.cpp model/previewing.cpp
        model/ground.cpp model/workspace.cpp model/worlds.cpp
    PUBLIC isomarch::options Threads::Threads
    PRIVATE Stb::Stb)
isomarch_embed(isomarch_viewer_model shaders model/landscape.glsl model/slice.comp)

add_library(isomarch_viewer_window STATIC window.cpp)
isomarch_configure(isomarch_viewer_window)
target_compile_definitions(isomarch_viewer_window PUBLIC GLFW_INCLUDE_NONE)
target_link_libraries(isomarch_viewer_window PUBLIC isomarch::gl fmt::fmt glfw glm::glm)

include(ui/fonts.cmake)
add_executable(isomarch_viewer
    application.cpp arguments.cpp gui.cpp main.cpp ${fonts_source}
    ui/commands.cpp ui/controls.cpp ui/dialog.cpp ui/picture.cpp ui/plot.cpp ui/shell.cpp
    ui/theme.cpp ui/widgets.cpp
    ui/banners.cpp ui/overlays.cpp ui/status_bar.cpp ui/toolbar.cpp ui/viewport.cpp
    ui/compare_panel.cpp ui/input_panel.cpp ui/look_panel.cpp ui/passes_panel.cpp ui/sculpt_panel.cpp
    ui/color_panel.cpp ui/legend.cpp ui/parts_panel.cpp ui/print_panel.cpp
    ui/slice_panel.cpp ui/surface_panel.cpp ui/sweep_panel.cpp ui/uniforms_panel.cpp
    ui/export_dialog.cpp ui/file_dialog.cpp ui/help_dialog.cpp ui/reading_dialog.cpp
    ui/unsaved_dialog.cpp)
set_target_properties(isomarch_viewer PROPERTIES OUTPUT_NAME isomarch-viewer)
isomarch_configure(isomarch_viewer)
target_compile_definitions(isomarch_viewer PRIVATE ISOMARCH_VERSION="${PROJECT_VERSION}")
target_link_libraries(isomarch_viewer PRIVATE isomarch::viewer_model isomarch_viewer_window imgui::imgui)
# Laying out panels takes no time worth optimising for.
target_compile_options(isomarch_viewer PRIVATE $<$<CONFIG:Release>:-O1> $<$<CONFIG:Debug>:-O0>)
