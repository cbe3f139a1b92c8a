#include "viewer/ui/commands.hpp"

#include "compute/base/system/utf8.hpp"
#include "engine/options/command_line.hpp"
#include "viewer/ui/widgets/imgui.hpp"

#include <isomarch/volume_file.hpp>

#include <isomarch/mesh_file.hpp>

namespace isomarch::viewer {
namespace {

bool has_scene(Shell& shell) {
    return shell.workspace.active_scene() != nullptr;
}

bool has_scan(Shell& shell) {
    return has_scene(shell) && shell.workspace.active_scene()->document().is_scan();
}

bool has_example(Shell& shell) {
    return has_scene(shell) && shell.workspace.active_scene()->document().example != nullptr;
}

bool has_clock(Shell& shell) {
    return has_scene(shell) && shell.workspace.active_scene()->clock() != nullptr;
}

bool is_sculpting(Shell& shell) {
    return shell.workspace.active_sculpting() != nullptr;
}

template <void (World::*Call)(), bool WorldStatus::* Can>
constexpr Command history_step(const char* label, const char* chord) {
    return {Menu::none, label, chord,
            [](Shell& shell) { (shell.workspace.active_sculpting()->world().*Call)(); },
            [](Shell& shell) {
                return is_sculpting(shell) && shell.workspace.active_sculpting()->status().*Can;
            }};
}

void save_world_as(Shell& shell, std::function<void()> then = {}) {
    const auto& sculpting = shell.workspace.sculpting;
    const Path start = sculpting && !sculpting->file.empty()
                           ? sculpting->file
                           : output_name(shell.workspace, world_ending);
    shell.file_dialog.emplace(
        FileDialog::Purpose{"Save the world",
                            FileDialog::Action::save,
                            {world_ending},
                            start,
                            [&shell, then = std::move(then)](const Path& path) {
                                shell.workspace.save_world(path, then);
                            }});
}

void choose_input(Shell& shell) {
    std::vector<std::string> endings = volume_extensions();
    std::ranges::copy(model_extensions(), std::back_inserter(endings));
    endings.insert(endings.end(), jobs::glsl_endings.begin(), jobs::glsl_endings.end());
    endings.emplace_back(world_ending);
    const auto& scene = shell.workspace.scene;
    const Path last = scene && !scene->document().example ? scene->document().input.path : "";
    shell.file_dialog.emplace(
        FileDialog::Purpose{"Open", FileDialog::Action::open_file_or_folder, endings, last,
                            [&shell](const Path& path) { shell.workspace.open(path); }});
}

void read_again(Shell& shell) {
    const Scene& scene = *shell.workspace.active_scene();
    const Document& document = scene.document();
    OpenRequest request{
        .path = document.input.path, .options = document.options, .series = document.series};
    request.options.missing = scene.choice.missing;
    request.options.keeps_values |=
        document.input.label.has_value(); // So that they can be unticked.
    shell.workspace.question =
        Question{.request = std::move(request), .segments = document.input.notes.segments};
}

void edit_copy(Shell& shell) {
    shell.file_dialog.emplace(
        FileDialog::Purpose{"Save a copy to edit",
                            FileDialog::Action::save,
                            {".glsl"},
                            output_name(shell.workspace, ".glsl"),
                            [&shell](const Path& path) { shell.workspace.edit_copy(path); }});
}

void save_screenshot(Shell& shell) {
    shell.file_dialog.emplace(
        FileDialog::Purpose{"Save a screenshot",
                            FileDialog::Action::save,
                            {".png"},
                            output_name(shell.workspace, ".png"),
                            [&shell](const Path& path) { shell.screenshot = path; }});
}

void dismiss(Shell& shell) {
    Workspace& workspace = shell.workspace;
    if (workspace.comparison && !workspace.notices.current())
        workspace.comparison->close_cell();
    workspace.notices.clear();
}

/// Steps the level by a hundredth of the values' range, or else the brush's size.
template <int Direction>
void step(Shell& shell) {
    if (Sculpting* const sculpting = shell.workspace.active_sculpting())
        sculpting->brush.resize(sculpting->brush.radius + Direction);
    else if (Scene* const scene = shell.workspace.active_scene())
        scene->step_level(Direction);
}

template <bool Look::* Part>
constexpr Command look_switch(const char* label, const char* chord,
                              bool (*can_run)(Shell&) = nullptr) {
    return {Menu::view, label,
            chord,      [](Shell& shell) { shell.workspace.active_look().*Part ^= true; },
            can_run,    [](Shell& shell) { return shell.workspace.active_look().*Part; }};
}

template <Mode Wanted>
constexpr Command mode_switch(const char* label, const char* chord) {
    return {Menu::none, label, chord, [](Shell& shell) { shell.workspace.set_mode(Wanted); }};
}

} // namespace

std::span<const Command> commands() {
    using enum Menu;
    static constexpr std::array table{
        Command{file, "Open…", "Ctrl+O", choose_input},
        Command{file, "Read differently…", "", read_again, has_scan},
        Command{file, "Edit a copy of this example…", "", edit_copy, has_example},
        Command{file, "Sculpt this surface", "Ctrl+3",
                [](Shell& shell) { shell.workspace.sculpt_scene(); }, has_scene},
        Command{file, "Sculpt a new landscape", "",
                [](Shell& shell) { shell.workspace.sculpt_landscape(); }},
        Command{file, "Save the world", "Ctrl+S", [](Shell& shell) { save_world(shell); },
                is_sculpting},
        Command{file, "Save the world as…", "Ctrl+Shift+S",
                [](Shell& shell) { save_world_as(shell); }, is_sculpting},
        Command{file, "Export…", "Ctrl+E", begin_export, has_subject},
        Command{file, "Save a screenshot…", "Ctrl+P", save_screenshot},
        Command{file, "Copy as command line", "Ctrl+C", copy_command_line, has_scene},
        Command{file, "Quit", "Ctrl+Q", quit},
        mode_switch<Mode::explore>("Explore", "1"),
        mode_switch<Mode::compare>("Compare", "2"),
        mode_switch<Mode::sculpt>("Sculpt", "3"),
        Command{view, "Fit", "F", [](Shell& shell) { shell.workspace.fit(); }},
        look_switch<&Look::wireframe>("Wireframe", "W"),
        look_switch<&Look::normals>("Normals", "N"),
        look_switch<&Look::box>("Box and axes", "B", has_scene),
        Command{view, "Cut at the slice", "X",
                [](Shell& shell) { shell.workspace.look.section.cuts ^= true; }, has_scene,
                [](Shell& shell) { return shell.workspace.look.section.cuts; }},
        Command{view, "Panels", "H", [](Shell& shell) { shell.has_panels ^= true; }, nullptr,
                [](Shell& shell) { return shell.has_panels; }},
        Command{none, "Lower level, smaller brush", "[", step<-1>},
        Command{none, "Higher level, larger brush", "]", step<1>},
        Command{none, "Play or pause", "Space",
                [](Shell& shell) { shell.workspace.active_scene()->playing ^= true; }, has_clock},
        history_step<&World::undo, &WorldStatus::can_undo>("Undo a stroke", "Ctrl+Z"),
        history_step<&World::redo, &WorldStatus::can_redo>("Redo a stroke", "Ctrl+Shift+Z"),
        Command{none, "Close a message or a cell", "Esc", dismiss},
        Command{help, "Mouse and keys", "F1", [](Shell& shell) { shell.dialog = Dialog::help; }}};
    return table;
}

void run_shortcuts(Shell& shell) {
    for (const std::string& chord : shell.gestures.chords)
        for (const Command& command : commands())
            if ((chord == "?" ? "F1" : chord) == command.chord && command.is_enabled(shell))
                command.run(shell);
}

bool has_subject(Shell& shell) {
    return has_scene(shell) || is_sculpting(shell);
}

void save_world(Shell& shell, std::function<void()> then) {
    const auto& sculpting = shell.workspace.sculpting;
    if (sculpting && !sculpting->file.empty())
        shell.workspace.save_world(sculpting->file, std::move(then));
    else
        save_world_as(shell, std::move(then));
}

void quit(Shell& shell) {
    shell.workspace.unless_edits_are_lost([&shell] { shell.wants_to_quit = true; });
}

void begin_export(Shell& shell) {
    const Path& last = shell.workspace.export_settings.output;
    shell.export_path = utf8((last.empty() ? output_name(shell.workspace, ".obj") : last));
    shell.dialog = Dialog::exporting;
}

void copy_command_line(Shell& shell) {
    jobs::ExportJob job = shell.workspace.export_job();
    if (job.output.empty())
        job.output = output_name(shell.workspace, ".obj");
    const std::string line = flags::command_line(job);
    ImGui::SetClipboardText(line.c_str());
    const char* const meant_for =
        flags::usual_shell == flags::CommandShell::powershell ? ", for PowerShell" : "";
    shell.workspace.notices.post(Tone::success,
                                 fmt::format("Copied the command line{}\n{}", meant_for, line));
}

Path output_name(const Workspace& workspace, const char* ending) {
    if (workspace.mode() == Mode::sculpt || !workspace.scene)
        return std::string(workspace.mode() == Mode::sculpt ? "sculpture" : "isomarch") + ending;
    const Document& document = workspace.scene->document();
    Path stem = jobs::file_name(document.input.path);
    if (stem.extension() == ".gz")
        stem = stem.stem();
    return utf8(stem.stem()) + (document.is_model() ? "-remeshed" : "") + ending;
}

} // namespace isomarch::viewer
