#include "viewer/model/figures.hpp"
#include "viewer/ui/panels.hpp"
#include "viewer/ui/panels/cell_picture.hpp"

#include <fmt/ranges.h>

namespace isomarch::viewer {
namespace {

using Places = std::vector<std::uint32_t> CellPlaces::*;

void line(std::string_view label, const std::function<std::string(int side)>& entry,
          ImU32 color = palette::text) {
    ImGui::TableNextColumn();
    text(label, palette::muted, Face::small);
    for (const int side : {0, 1}) {
        ImGui::TableNextColumn();
        right_text(entry(side), color, Face::small);
    }
}

/// The count, the prefix sum and each item's place, under both methods.
void places_table(const char* title, const OpenCell& open, Places places,
                  const std::vector<std::string>& labels) {
    if (!ImGui::BeginTable(title, 3, ImGuiTableFlags_SizingStretchSame))
        return;
    ImGui::TableNextColumn();
    text(title, palette::text, Face::small);
    for (const Method method : open.pair) {
        ImGui::TableNextColumn();
        right_text(name(method), palette::of(method), Face::small);
    }
    const auto own = [&](int side) { return open.cell.places[side].*places; };
    const auto are_shared = [&](int side) {
        return open.pair[side] == Method::scan && places == &CellPlaces::vertices;
    };
    line("Count", [&](int side) {
        return fmt::format("{}{}", own(side).size(), are_shared(side) ? ", shared" : "");
    });
    line("Prefix sum", [&](int side) -> std::string {
        if (open.pair[side] != Method::scan && open.pair[side] != Method::scan_cell)
            return "none";
        return are_shared(side) ? "by edge" : grouped(std::ranges::min(own(side)));
    });
    for (std::size_t index = 0; index < labels.size(); ++index)
        line(labels[index] + " is at", [&](int side) { return grouped(own(side)[index]); });
    ImGui::EndTable();
}

void places(const OpenCell& open) {
    std::vector<std::string> vertices;
    while (vertices.size() < open.cell.vertices.size())
        vertices.emplace_back(1, vertex_letter(vertices.size()));
    std::vector<std::string> triangles;
    triangles.reserve(open.cell.triangles.size());
    for (const auto& [a, b, c] : open.cell.triangles)
        triangles.push_back(vertices[a] + vertices[b] + vertices[c]);
    places_table("Vertices", open, &CellPlaces::vertices, vertices);
    places_table("Triangles", open, &CellPlaces::triangles, triangles);
    paragraph("A prefix sum adds up the counts of all cells before this one, so it is where this "
              "one starts. An atomic counter gives whatever place is next.");
}

} // namespace

void cell_panel(Workspace& workspace, Comparison& comparison) {
    if (!section("One cell"))
        return;
    if (!comparison.cell) {
        paragraph("Click the surface to see a cell's case, and where each method puts its output.");
        return;
    }
    const OpenCell open = *comparison.cell;
    const int case_number = open.cell.case_number;
    ImGui::BeginDisabled(comparison.paused);
    if (ImGui::Button("Next run"))
        comparison.request_cell(open.cell.origin);
    ImGui::EndDisabled();
    tooltip("Looks where a later extraction has put the same cell.");
    ImGui::SameLine();
    if (ImGui::Button("Close"))
        comparison.close_cell();
    ImGui::SameLine();
    right_text(fmt::to_string(fmt::join(open.cell.origin, ", ")), palette::muted);
    if (case_number == 0) {
        paragraph("The surface now misses this cell, so it counts 0 and writes nothing.");
        return;
    }
    draw_cell(open.cell, open.grid, workspace.orbit, canvas("cell", 0, em(11)));
    paragraph(fmt::format("Case {0}, or {0:08b}: a bit for each amber corner, which is inside.",
                          case_number));
    places(open);
}

} // namespace isomarch::viewer
