#include "viewer/model/figures.hpp"
#include "viewer/ui/panels.hpp"
#include "viewer/ui/widgets/plot.hpp"

namespace isomarch::viewer {
namespace {

std::string outcome(const Comparison& comparison) {
    const auto left = comparison.shown(0).spread();
    const auto right = comparison.shown(1).spread();
    if (comparison.shown(0).is_too_large() || comparison.shown(1).is_too_large())
        return "A mesh is too large";
    if (!left || !right)
        return comparison.paused ? "Paused" : "Measuring…";
    const std::optional<double> ratio = jobs::speed_ratio(*left, *right);
    if (!ratio)
        return "Too close to call";
    return fmt::format("{} is {:.2f}× as fast", name(comparison.pair[int(*ratio < 1)]),
                       std::max(*ratio, 1 / *ratio));
}

void check_button(Workspace& workspace, const Comparison& comparison) {
    const auto& verdict = workspace.verdict;
    if (verdict && workspace.scene && verdict->revision == workspace.scene->revision() &&
        verdict->pair == comparison.pair) {
        const jobs::MeshDifference& difference = verdict->difference;
        ImGui::AlignTextToFramePadding();
        if (difference.same())
            text(fmt::format("The same {} triangles", grouped(verdict->triangles)), palette::green);
        else
            text(fmt::format("{} triangles only left, {} only right",
                             grouped(difference.only_in_first), grouped(difference.only_in_second)),
                 palette::red);
        return;
    }
    ImGui::BeginDisabled(comparison.is_checking() || workspace.tasks.has(TaskKind::checking) ||
                         comparison.shown(0).is_too_large() || comparison.shown(1).is_too_large());
    if (ImGui::Button("Check triangles"))
        workspace.check_pair();
    ImGui::EndDisabled();
    tooltip("Reads both meshes back, and compares their positions, normals and winding.");
}

void controls(Workspace& workspace, Comparison& comparison) {
    if (ImGui::Button(comparison.paused ? "Resume###pause" : "Pause###pause",
                      {button_width("Resume"), 0}))
        comparison.paused = !comparison.paused;
    ImGui::SameLine();
    check_button(workspace, comparison);
}

void table_row(const Contender& contender, int columns) {
    const SurfaceStatus& mesh = contender.live.status();
    const auto spread = contender.spread();
    const char* const no_time = contender.is_too_large() ? "too large" : "–";
    const std::array cells{
        spread ? milliseconds(spread->median) : no_time,
        spread ? fmt::format("±{:.1f}%", 50 * (spread->high - spread->low) / spread->median) : "–",
        grouped(mesh.vertices), grouped(mesh.triangles),
        byte_size(mesh.mesh_bytes + mesh.working_bytes)};
    const bool has_counts = !contender.is_too_large() && (spread || mesh.triangles > 0);
    ImGui::TableNextRow();
    ImGui::TableNextColumn();
    text(name(contender.method()), palette::of(contender.method()));
    for (int column = 0; column + 1 < columns; ++column) {
        ImGui::TableNextColumn();
        right_text(has_counts || column == 0 ? cells[column] : "–",
                   column == 0 ? palette::text : palette::muted);
    }
}

void table(const Comparison& comparison, float width) {
    constexpr std::array titles{"Method", "Median", "Spread", "Vertices", "Triangles", "Memory"};
    const int columns = std::clamp(int((width - em(7.5F)) / em(4.7F)) + 1, 2, int(titles.size()));
    if (!ImGui::BeginTable("methods", columns, ImGuiTableFlags_BordersInnerH, {width, 0}))
        return;
    ImGui::TableSetupColumn("", ImGuiTableColumnFlags_WidthFixed, em(6.8F));
    for (int column = 0; column < columns; ++column) {
        ImGui::TableNextColumn();
        (column == 0 ? text : right_text)(titles[column], palette::muted, Face::small);
    }
    for (const Contender& contender : comparison.contenders())
        table_row(contender, columns);
    ImGui::EndTable();
}

void history(const Comparison& comparison) {
    std::vector<Curve> curves;
    for (const int side : {0, 1}) {
        const std::deque<double>& times = comparison.shown(side).times;
        Curve& curve = curves.emplace_back(palette::of(comparison.pair[side]));
        for (const double time : times)
            curve.points.emplace_back(double(curve.points.size()) /
                                          double(std::max<std::size_t>(times.size(), 2) - 1),
                                      time);
    }
    const std::array ticks{Tick{0.5, fmt::format("the last {} runs", curves[0].points.size())}};
    plot_times(curves, ticks, false);
}

} // namespace

void compare_panel(Shell& shell, Comparison& comparison) {
    const float width = ImGui::GetContentRegionAvail().x;
    const bool is_wide = width > em(53);
    const float table_width = is_wide ? em(32) : width; // Room for all its columns.
    ImGui::SetNextItemWidth(em(7.5F));
    segments("page", shell.shows_sweep, {"Live", "Sweep"});
    ImGui::SameLine(0, em(1));
    if (shell.shows_sweep) {
        sweep_panel(shell);
        return;
    }
    ImGui::AlignTextToFramePadding();
    text(outcome(comparison), palette::text, Face::strong);
    if (is_wide) {
        ImGui::SameLine(ImGui::GetStyle().WindowPadding.x + table_width + em(1));
        controls(shell.workspace, comparison);
    }

    ImGui::BeginGroup();
    table(comparison, table_width);
    if (is_wide && shell.workspace.context.is_software())
        text("A software renderer's times say little about a GPU's.", palette::amber, Face::small);
    ImGui::EndGroup();
    if (is_wide)
        ImGui::SameLine(0, em(1));
    else
        controls(shell.workspace, comparison);
    history(comparison);
}

} // namespace isomarch::viewer
