#pragma once

#include "viewer/model/view/slice.hpp"
#include "viewer/model/workspace/workspace.hpp"
#include "viewer/ui/dialogs/file_dialog.hpp"

namespace isomarch::viewer {

enum class Frame {
    live,
    rehearsal,  ///< Nobody will see it, so no mesh is drawn.
    screenshot, ///< In full quality, and without passing notices.
};

enum class Dialog { none, exporting, help };

/// What the panels share, beyond the workspace that they show.
struct Shell {
    explicit Shell(Workspace& shown)
        : workspace(shown), canvases{Canvas(shown.context), Canvas(shown.context)},
          slice(shown.context) {}

    Workspace& workspace;
    std::array<Canvas, 2> canvases;
    Slice slice;

    Gestures gestures;
    bool has_panels = true;
    bool shows_sweep = false;
    Dialog dialog = Dialog::none;
    /// It stands in for any other dialog while it is open.
    std::optional<FileDialog> file_dialog;
    /// The text in the export dialog's box.
    std::string export_path;
    /// The text in the parts panel's boxes.
    std::string levels;
    std::string part_search;
    /// A model's resolution while its slider is held, since each takes a while to compute.
    std::optional<int> held_resolution;

    /// Requests to the application.
    Path screenshot;
    bool wants_to_quit = false;
    Frame frame = Frame::live;
};

/// Lays out one frame, and has the workspace follow what the user does in it.
void draw_shell(Shell& shell, Gestures gestures, bool is_user_busy);

/// With a star while it has edits to save.
std::string title_of(const Sculpting& sculpting);
std::string window_title(const Workspace& workspace);

} // namespace isomarch::viewer
