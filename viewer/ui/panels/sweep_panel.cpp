#include "compute/base/system/utf8.hpp"
#include "viewer/ui/commands.hpp"
#include "viewer/ui/panels.hpp"
#include "viewer/ui/widgets/plot.hpp"

#include <cmath>

namespace isomarch::viewer {
namespace {

void plot(const Sweep& sweep) {
    std::vector<Curve> curves;
    std::vector<Tick> ticks;
    curves.reserve(all_methods.size());
    for (const Method method : all_methods)
        curves.push_back({palette::of(method)});
    for (const SweepPoint& point : sweep.points) {
        const double coarsest = sweep.points.front().resolution();
        const double range = std::max(sweep.points.back().resolution() / coarsest, 1.01);
        const double share = std::log(point.resolution() / coarsest) / std::log(range);
        curves[std::size_t(point.method)].points.emplace_back(share, point.time.median);
        if (ticks.empty() || ticks.back().share != share)
            ticks.push_back({share, std::to_string(point.resolution())});
    }
    plot_times(curves, ticks, true);
}

void save_csv(Shell& shell, const Sweep& sweep) {
    const auto save = [&notices = shell.workspace.notices, csv = sweep.csv()](const Path& path) {
        if (notices.attempt([&] { save_bytes(csv, path); }))
            notices.post(Tone::success, "Saved " + utf8(path));
    };
    shell.file_dialog.emplace(FileDialog::Purpose{"Save the sweep",
                                                  FileDialog::Action::save,
                                                  {".csv"},
                                                  output_name(shell.workspace, "-sweep.csv"),
                                                  save});
}

} // namespace

void sweep_panel(Shell& shell) {
    Workspace& workspace = shell.workspace;
    ImGui::BeginDisabled(workspace.tasks.has(TaskKind::sweeping));
    if (workspace.sweep ? ImGui::Button("Run again") : primary_button("Run the sweep"))
        workspace.start_sweep();
    ImGui::EndDisabled();
    if (!workspace.sweep) {
        paragraph("Times all four methods on this surface, from coarse resolutions to fine ones.",
                  palette::muted, Face::body);
        return;
    }
    ImGui::SameLine();
    if (ImGui::Button("Save CSV…"))
        save_csv(shell, *workspace.sweep);
    if (ImGui::GetContentRegionAvail().x > em(42))
        ImGui::SameLine(0, em(1.5F));
    for (const Method method : all_methods) {
        text(name(method), palette::of(method));
        ImGui::SameLine(0, em(1));
    }
    right_text(ImGui::GetContentRegionAvail().x > em(18)
                   ? "Time against samples along the longest side"
                   : "",
               palette::muted);
    plot(*workspace.sweep);
}

} // namespace isomarch::viewer
