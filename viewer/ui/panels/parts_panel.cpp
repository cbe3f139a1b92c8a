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
    const auto [red, green, blue] = from_bytes(part.look.color);
    if (std::array color{red, green, blue}; ImGui::ColorEdit3(
            "##color", color.data(), ImGuiColorEditFlags_NoInputs | ImGuiColorEditFlags_NoTooltip))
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

void list_parts(Parts& parts) {
    constexpr std::size_t most_rows = 12;
    const float row_height = ImGui::GetFrameHeightWithSpacing();
    ImGui::BeginChild("parts", {0, row_height * float(std::min(parts.list.size(), most_rows))});
    ImGuiListClipper clipper;
    for (clipper.Begin(int(parts.list.size()), row_height); clipper.Step();)
        for (int index = clipper.DisplayStart; index < clipper.DisplayEnd; ++index) {
            ImGui::PushID(index);
            part_row(parts.list[index]);
            ImGui::PopID();
        }
    ImGui::EndChild();
}

void ask_for_names(Shell& shell, const jobs::ExportJob& shown) {
    shell.file_dialog.emplace(FileDialog::Purpose{
        "Names of the labels",
        false,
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
    list_parts(*parts);
    for (const bool shows : {true, false}) {
        if (ImGui::Button(shows ? "All" : "None"))
            for (ShownPart& part : parts->list)
                part.is_visible = shows;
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
