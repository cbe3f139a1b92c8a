#include "compute/base/system/utf8.hpp"
#include "engine/io/files/text.hpp"
#include "viewer/ui/commands.hpp"
#include "viewer/ui/dialogs/dialog.hpp"
#include "viewer/ui/panels.hpp"

#include <isomarch/mesh_file.hpp>

#include <imgui_stdlib.h>

namespace isomarch::viewer {
namespace {

struct Format {
    const char* ending;
    const char* note;
};

constexpr std::array formats{
    Format{".obj", "Text with normals, which everything reads."},
    Format{".ply", "Binary with normals: small and quick."},
    Format{".stl", "For printers, which expect millimetres and a closed mesh."},
    Format{".glb", "For the web and engines, which expect metres and Y up."},
    Format{".3mf", "For slicers, with units, parts and colours."},
    Format{".gii", "GIfTI, for neuroimaging."},
    Format{".vtp", "For ParaView and 3D Slicer."}};

/// Returns whether the path names a format.
bool file_rows(Shell& shell) {
    row("File", button_width("Browse…"));
    if (ImGui::IsWindowAppearing())
        ImGui::SetKeyboardFocusHere();
    ImGui::InputText("##path", &shell.export_path);
    ImGui::SameLine();
    if (ImGui::Button("Browse…"))
        shell.file_dialog.emplace(FileDialog::Purpose{
            "Export to", FileDialog::Action::save, mesh_extensions(), typed_path(shell.export_path),
            [&shell](const Path& path) { shell.export_path = utf8(path); }});

    Path path = shell.export_path;
    auto format =
        int(std::ranges::find_if(
                formats, [&](const Format& known) { return io::has_ending(path, known.ending); }) -
            formats.begin());
    row("Format");
    if (segments("format", format, {"OBJ", "PLY", "STL", "GLB", "3MF", "GII", "VTP"}))
        shell.export_path = utf8(path.replace_extension(formats[format].ending));
    const bool is_known = format < std::ssize(formats);
    ImGui::SetCursorPosX(ImGui::GetItemRectMin().x - ImGui::GetWindowPos().x);
    paragraph(is_known ? formats[format].note : "Choose a format.",
              is_known ? palette::muted : palette::amber);
    return is_known;
}

void frame_rows(jobs::FrameChoice& frame, const Scene* scene) {
    row("Made for");
    if (int consumer = frame.consumer ? 1 + int(*frame.consumer) : 0;
        segments("consumer", consumer, {"As it is", "glTF", "Print"}))
        frame.consumer = consumer > 0 ? std::optional(jobs::Consumer(consumer - 1)) : std::nullopt;
    tooltip("glTF is in metres with Y up. A print is in millimetres with Z up, and closed.");
    if (!scene || scene->field().info().space == Space::unknown)
        return;
    row("Frame");
    if (Space space = frame.space.value_or(Space::unknown);
        segments("space", space, {"As it is", "RAS", "LPS"}))
        frame.space = space != Space::unknown ? std::optional(space) : std::nullopt;
}

void placing_rows(jobs::ExportJob& job) {
    row("Scale", em(10));
    number_box("##scale", job.scale);
    tooltip("Multiplies every coordinate: 0.001 turns millimetres into metres.");
    ImGui::SameLine();
    checkbox("Centre on the origin", job.center);
}

Answer draw_body(Shell& shell) {
    Workspace& workspace = shell.workspace;
    jobs::ExportJob& job = workspace.export_settings;
    const bool has_format = file_rows(shell);
    Scene* const scene = workspace.active_scene();
    const bool is_high = ImGui::GetIO().DisplaySize.y > em(36); // Or it would hide the buttons.
    if (section("Finishing", is_high)) {
        if (scene) {
            sample_rows(job.input_options, *scene);
            row("Border");
            ImGui::BeginDisabled(scene->document().is_model());
            checkbox("Cap, so that the mesh is closed", scene->choice.cap);
            ImGui::EndDisabled();
        }
        finishing_rows(job.finish);
        placing_rows(job);
        frame_rows(job.frame, scene);
    }
    if (const Sculpting* const sculpting = shell.workspace.active_sculpting())
        paragraph(sculpting->ground().block
                      ? "Writes all of the sculpture, closed and without its paint."
                      : "Writes a closed block of the ground around the middle of the view.");

    const Path output = typed_path(shell.export_path);
    if (has_format)
        job.output = output;
    std::error_code ignored;
    const bool replaces = has_format && exists(output, ignored);
    ImGui::Dummy({0, em(0.3F)});
    ImGui::BeginDisabled(scene == nullptr);
    if (ImGui::Button("Copy as command line"))
        copy_command_line(shell);
    ImGui::EndDisabled();
    if (replaces) {
        ImGui::SameLine();
        text("That file exists.", palette::amber);
    }
    return dialog_buttons(replaces ? "Replace" : "Export", shell.gestures, has_format);
}

} // namespace

void export_dialog(Shell& shell) {
    const Answer answer =
        dialog("Export", em(31), shell.gestures, [&] { return draw_body(shell); });
    if (answer == Answer::accept)
        shell.workspace.start_export();
    if (answer != Answer::none)
        shell.dialog = Dialog::none;
}

} // namespace isomarch::viewer
