#include "viewer/ui/panels.hpp"

#include <fmt/ranges.h>

namespace isomarch::viewer {
namespace {

/// A card with a stripe down its side. `top` is the middle of its upper edge, and moves below it.
void card(const char* id, vec2& top, float width, ImU32 stripe, const std::function<void()>& body) {
    ImGui::SetNextWindowPos(top, ImGuiCond_Always, {0.5F, 0});
    ImGui::SetNextWindowSizeConstraints({width, 0}, {width, ImGui::GetIO().DisplaySize.y * 0.45F});
    ImGui::Begin(id, nullptr,
                 ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoMove |
                     ImGuiWindowFlags_AlwaysAutoResize | ImGuiWindowFlags_NoFocusOnAppearing);
    const Rectangle place{ImGui::GetWindowPos(), ImGui::GetWindowSize()};
    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.PushClipRect(place.corner, place.at(0, 1) + vec2(em(0.25F), 0));
    list.AddRectFilled(place.corner, place.end(), stripe, ImGui::GetStyle().WindowRounding);
    list.PopClipRect();
    body();
    ImGui::End();
    top.y += place.size.y + em(0.5F);
}

void draw_progress(Task& task) {
    const Task::Stage stage = task.stage();
    ImGui::AlignTextToFramePadding();
    text(shortened(task.title(), ImGui::GetContentRegionAvail().x - em(12), Face::strong),
         palette::text, Face::strong);
    ImGui::SameLine();
    text(stage.name, palette::muted);
    align_right(button_width("Cancel"));
    if (ImGui::Button("Cancel"))
        task.cancel();

    // A stage that cannot tell how far it has come gets a bar that travels.
    const Rectangle track = canvas("progress", 0, em(0.25F));
    const auto phase = float(std::fmod(ImGui::GetTime() * 0.8, 1.25));
    const vec2 span = stage.fraction > 0
                          ? vec2(0, stage.fraction)
                          : vec2(std::max(phase - 0.25F, 0.0F), std::min(phase, 1.0F));
    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.AddRectFilled(track.corner, track.end(), palette::control, 2);
    list.AddRectFilled(track.at(span.x, 0), track.at(span.y, 1), palette::accent_hovered, 2);
}

/// Returns whether the user has dismissed it.
bool draw_notice(const Notice& notice) {
    const vec2 corner = ImGui::GetCursorPos();
    const float width = ImGui::GetContentRegionAvail().x - em(1.3F);
    const std::string_view words = notice.text;
    const std::size_t end = words.find('\n');
    ImGui::PushTextWrapPos(corner.x + width);
    text(words.substr(0, end));
    if (end != std::string_view::npos)
        text(words.substr(end + 1), palette::muted);
    ImGui::PopTextWrapPos();

    ImGui::SetCursorPos(corner + vec2(width + em(0.3F), 0));
    const Rectangle cross = canvas("dismiss", em(1), em(1));
    draw_text("×", cross.at(0.5F, 0.45F), vec2(0.5F),
              ImGui::IsItemHovered() ? palette::text : palette::muted, Face::title);
    return ImGui::IsItemClicked();
}

/// What is amiss with the mesh on screen; empty if nothing is.
std::string mesh_problem(Workspace& workspace) {
    if (const Sculpting* const sculpting = workspace.active_sculpting())
        return sculpting->status().state == TerrainState::too_large
                   ? "This device has no memory left, so edits no longer show."
                   : "";
    if (!workspace.surface || !workspace.scene || workspace.parts ||
        workspace.surface->is_behind(*workspace.scene))
        return {};
    const SurfaceStatus& mesh = workspace.surface->status();
    if (mesh.state == SurfaceState::too_large)
        return "This mesh exceeds the device's buffers, so it is not the one on screen. An export "
               "writes all of it.";
    if (mesh.state != SurfaceState::current || mesh.triangles > 0)
        return {};
    const Scene& scene = *workspace.scene;
    if (!scene.misses_shape())
        return "There is no surface at this level.";
    const Bounds bounds = scene.field().grid().bounds();
    return fmt::format(
        "The bounds, {:.4g} to {:.4g}, miss the shape's surface. {} others with --bounds.",
        fmt::join(bounds.lower, ", "), fmt::join(bounds.upper, ", "),
        scene.document().is_glsl() ? "Press \"Fit to the shape\", or give" : "Give");
}

} // namespace

void banners(Shell& shell, const Rectangle& viewport) {
    Workspace& workspace = shell.workspace;
    vec2 top = viewport.at(0.5F, 0) + vec2(0, em(0.9F));
    const float width = std::clamp(viewport.size.x - em(2), em(12), em(32));
    if (Task* const task = workspace.tasks.current())
        card("task", top, width, palette::accent, [&] { draw_progress(*task); });

    const auto& notice = workspace.notices.current();
    if (notice && (shell.frame != Frame::screenshot || notice->tone != Tone::success)) {
        constexpr std::array stripes{palette::green, palette::amber, palette::red};
        card("notice", top, width, stripes[std::size_t(notice->tone)], [&] {
            if (draw_notice(*notice))
                workspace.notices.clear();
        });
    }
    const auto warn = [&](const char* id, const std::string& problem) {
        card(id, top, std::min(width, width_of(problem) + em(2)), palette::amber,
             [&] { paragraph(problem, palette::text, Face::body); });
    };
    if (const std::string problem = mesh_problem(workspace); !problem.empty())
        warn("problem", problem);
    if (const Scene* const scene = workspace.active_scene();
        scene != nullptr && !scene->bound_problem().empty())
        warn("bound", "T" + scene->bound_problem().substr(1) + '.');
}

} // namespace isomarch::viewer
