#pragma once

#include "viewer/ui/shell.hpp"
#include "viewer/ui/widgets/controls.hpp"

// The parts of the window, each in the file of its name.

namespace isomarch::viewer {

void toolbar(Shell& shell, const Rectangle& place);
void status_bar(Shell& shell, const Rectangle& place);

/// Moves the camera and the brush, updates the workspace and draws its meshes.
void viewport(Shell& shell, const Rectangle& place, bool is_user_busy);
/// The axes, the scale, the brush, the crop and any open cell, over one pane.
void overlays(Workspace& workspace, const Rectangle& pane);
/// Any colour map, and the part and the value under the cursor. `pick` is asked only if need be.
void legend(Workspace& workspace, const std::function<std::optional<Double3>()>& pick,
            const Rectangle& pane);
/// Progress and messages, over the viewport.
void banners(Shell& shell, const Rectangle& viewport);

// Sections of the side bar.
void input_panel(const Scene& scene);
void surface_panel(Shell& shell, Scene& scene);
void uniforms_panel(Workspace& workspace, Scene& scene);
void slice_panel(Shell& shell, const Scene& scene);
void parts_panel(Shell& shell, const Scene& scene, bool is_needed);
void color_panel(Shell& shell, Scene& scene);
void finishing_panel(Workspace& workspace, const Scene& scene);
void look_panel(Workspace& workspace);
void order_panel(Comparison& comparison);
void cell_panel(Workspace& workspace, Comparison& comparison);
void sculpt_panel(Shell& shell, Sculpting& sculpting);

// Rows of the finishing panel that the export dialog has too.
void sample_rows(jobs::InputOptions& steps, const Scene& scene);
void finishing_rows(FinishOptions& finish);

// Below the panes of a comparison.
void passes_panel(Comparison& comparison, int side, bool has_room_to_explain);
void compare_panel(Shell& shell, Comparison& comparison);
void sweep_panel(Shell& shell);

void export_dialog(Shell& shell);
void reading_dialog(Shell& shell, Question& question);
void help_dialog(Shell& shell);
void unsaved_dialog(Shell& shell);

} // namespace isomarch::viewer
