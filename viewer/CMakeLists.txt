find_package(glfw3 3.3 REQUIRED)
find_package(Stb MODULE REQUIRED)
find_package(Threads REQUIRED)
include(import_imgui)

# The state and the actions, which need no window.
isomarch_module(viewer_model INTERNAL
    SOURCES
        model/figures.cpp model/files.cpp model/live_surface.cpp
        model/compare/cell.cpp model/compare/comparison.cpp model/compare/sweep.cpp
        model/scene/document.cpp model/scene/examples.cpp model/scene/make_parts.cpp
        model/scene/outline.cpp model/scene/overview.cpp model/scene/painting.cpp model/scene/parts.cpp
        model/scene/scene.cpp
        model/sculpt/ground.cpp model/sculpt/sculpting.cpp
        model/view/canvas.cpp model/view/look.cpp model/view/orbit.cpp model/view/slice.cpp
        model/workspace/dressing.cpp model/workspace/exporting.cpp model/workspace/notices.cpp
        model/workspace/opening.cpp model/workspace/previewing.cpp model/workspace/tasks.cpp
        model/workspace/workspace.cpp model/workspace/worlds.cpp
    PUBLIC isomarch::options Threads::Threads
    PRIVATE Stb::Stb)
isomarch_embed(isomarch_viewer_model shaders model/sculpt/landscape.glsl model/view/slice.comp)

add_library(isomarch_viewer_window STATIC window.cpp)
isomarch_configure(isomarch_viewer_window)
target_compile_definitions(isomarch_viewer_window PUBLIC GLFW_INCLUDE_NONE)
target_link_libraries(isomarch_viewer_window PUBLIC isomarch::gl fmt::fmt glfw glm::glm)

include(ui/widgets/fonts.cmake)
isomarch_program(isomarch_viewer isomarch-viewer
    application.cpp arguments.cpp gui.cpp main.cpp
    ui/banners.cpp ui/commands.cpp ui/legend.cpp ui/overlays.cpp ui/shell.cpp ui/status_bar.cpp
    ui/toolbar.cpp ui/viewport.cpp
    ui/dialogs/dialog.cpp ui/dialogs/export_dialog.cpp ui/dialogs/file_dialog.cpp
    ui/dialogs/help_dialog.cpp ui/dialogs/reading_dialog.cpp ui/dialogs/unsaved_dialog.cpp
    ui/panels/cell_panel.cpp ui/panels/cell_picture.cpp ui/panels/color_panel.cpp
    ui/panels/compare_panel.cpp ui/panels/finishing_panel.cpp ui/panels/input_panel.cpp
    ui/panels/look_panel.cpp ui/panels/order_panel.cpp ui/panels/parts_panel.cpp
    ui/panels/passes_panel.cpp ui/panels/sculpt_panel.cpp ui/panels/slice_panel.cpp
    ui/panels/surface_panel.cpp ui/panels/sweep_panel.cpp ui/panels/uniforms_panel.cpp
    ui/widgets/controls.cpp ui/widgets/picture.cpp ui/widgets/plot.cpp ui/widgets/theme.cpp
    ui/widgets/widgets.cpp
    ${fonts_source})
target_link_libraries(isomarch_viewer PRIVATE isomarch::viewer_model isomarch_viewer_window imgui::imgui)
