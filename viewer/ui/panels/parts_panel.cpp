#include "engine/io/files/text.hpp"
#include "viewer/ui/panels.hpp"

#include <imgui_stdlib.h>

namespace isomarch::viewer {
namespace {

void offer_parts(Shell& shell, const Scene& scene) {
    Workspace& workspace = shell.workspace;
    if (scene.document().is_scan()) {
        if (ImGui::Button("One for each label"))
            workspace.show_parts({.combine = true});
        tooltip("For a segmentation or an atlas.");
        ImGui::SameLine();
    }
    if (ImGui::Button("Both signs"))
        workspace.show_parts({.level = scene.choice.level, .is_signed = true});
    tooltip("What is above this level, and what is below its negative.");

    row("Levels", button_width("Show"));
    const bool is_entered = ImGui::InputTextWithHint("##levels", "100, 3sigma, 95%", &shell.levels,
                                                     ImGuiInputTextFlags_EnterReturnsTrue);
    ImGui::SameLine();
    if (ImGui::Button("Show") || is_entered)
        workspace.notices.attempt([&] {
            jobs::ExportJob wanted;
            for (const std::string_view word : io::split(shell.levels, ","))
                wanted.levels.push_back(jobs::Level::parse(word));
            workspace.show_parts(wanted);
        });
}

void part_row(ShownPart& part) {
    checkbox("##visible", part.is_visible);
    ImGui::SameLine();
    if (std::array color = from_bytes(part.look.color); color_well("##color", color))
        part.look.color = to_color_bytes(color);
    ImGui::SameLine();
    ImGui::SetNextItemWidth(em(3.2F));
    if (double percent = 100 * part.look.opacity;
        slider("##opacity", percent, 0, 100, "%.0f%%", ImGuiSliderFlags_AlwaysClamp))
        part.look.opacity = float(percent / 100);
    tooltip("Opacity");
    ImGui::SameLine();
    text(shortened(part.look.name, ImGui::GetContentRegionAvail().x));
    tooltip(part.look.name);
}

constexpr std::size_t most_rows = 12;

/// A long list gets a box to search it by.
std::vector<ShownPart*> find_parts(Parts& parts, std::string& search) {
    if (parts.list.size() > most_rows) {
        ImGui::SetNextItemWidth(-1);
        ImGui::InputTextWithHint("##search", "Find by name", &search);
    } else {
        search.clear();
    }
    const std::string wanted = io::lower_case(search);
    std::vector<ShownPart*> found;
    for (ShownPart& part : parts.list)
        if (io::lower_case(part.look.name).find(wanted) != std::string::npos)
            found.push_back(&part);
    return found;
}

void list_parts(const std::vector<ShownPart*>& parts) {
    if (parts.empty()) {
        paragraph("No part has that in its name.");
        return;
    }
    const float row_height = ImGui::GetFrameHeightWithSpacing();
    ImGui::BeginChild("parts", {0, row_height * float(std::min(parts.size(), most_rows))});
    ImGuiListClipper clipper;
    for (clipper.Begin(int(parts.size()), row_height); clipper.Step();)
        for (int index = clipper.DisplayStart; index < clipper.DisplayEnd; ++index) {
            ImGui::PushID(parts[index]);
            part_row(*parts[index]);
            ImGui::PopID();
        }
    ImGui::EndChild();
}

void ask_for_names(Shell& shell, const jobs::ExportJob& shown) {
    shell.file_dialog.emplace(FileDialog::Purpose{
        "Names of the labels",
        FileDialog::Action::open_file,
        {".txt", ".ctbl", ".csv", ".tsv", ".label"},
        shown.input,
        [&workspace = shell.workspace, wanted = shown](const Path& path) mutable {
            wanted.input_options.names = path;
            workspace.show_parts(wanted);
        }});
}

} // namespace

void parts_panel(Shell& shell, const Scene& scene, bool is_needed) {
    if (!section("Parts", is_needed))
        return;
    Parts* const parts = shell.workspace.active_parts();
    if (!parts) {
        offer_parts(shell, scene);
        return;
    }
    const std::vector<ShownPart*> listed = find_parts(*parts, shell.part_search);
    list_parts(listed);
    for (const bool shows : {true, false}) {
        if (ImGui::Button(shows ? "All" : "None"))
            for (ShownPart* const part : listed)
                part->is_visible = shows;
        tooltip(shows ? "Shows all the parts in the list." : "Hides all the parts in the list.");
        ImGui::SameLine();
    }
    if (parts->job().combines_labels()) {
        if (ImGui::Button("Names…"))
            ask_for_names(shell, parts->job());
        ImGui::SameLine();
    }
    if (ImGui::Button("Close"))
        shell.workspace.show_parts({});
    tooltip("Shows the one surface again.");
}

} // namespace isomarch::viewer
