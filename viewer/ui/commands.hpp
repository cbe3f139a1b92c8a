#pragma once

#include "viewer/ui/shell.hpp"

#include <span>

namespace isomarch::viewer {

enum class Menu { file, view, help, none };

/// One line of the table behind the menus, the shortcuts and the help.
struct Command {
    Menu menu;
    const char* label;
    /// As in Gestures; empty if it has no shortcut.
    const char* chord;
    void (*run)(Shell&);
    /// Null if it always can.
    bool (*can_run)(Shell&) = nullptr;
    /// For one that switches something: whether that is on.
    bool (*is_on)(Shell&) = nullptr;

    bool is_enabled(Shell& shell) const { return can_run == nullptr || can_run(shell); }
};

std::span<const Command> commands();
void run_shortcuts(Shell& shell);

/// Whether a scene or the terrain is on screen.
bool has_subject(Shell& shell);
void begin_export(Shell& shell);
void copy_command_line(Shell& shell);
/// Asks where, unless it has a file.
void save_world(Shell& shell, std::function<void()> then = {});
void quit(Shell& shell);
/// A name for a file that is made from what is on screen.
Path output_name(const Workspace& workspace, const char* ending);

} // namespace isomarch::viewer
