#include "viewer/ui/panels.hpp"

#include <cmath>
#include <limits>

namespace isomarch::viewer {
namespace {

using ParameterKind = ShaderParameter::Kind;

/// Without a range in the source: from zero, or its mirror image, to twice the value.
std::array<double, 2> range_of(const ShaderParameter& parameter, double value) {
    if (parameter.range)
        return *parameter.range;
    // While it is held, a slider keeps the range that it was grasped with.
    float& grasped = *ImGui::GetStateStorage()->GetFloatRef(ImGui::GetID("grasped"), float(value));
    if (!ImGui::IsAnyItemActive() &&
        (std::abs(value) > 2 * std::abs(grasped) + 1 || value * grasped < 0))
        grasped = float(value);
    const double least_reach = parameter.kind == ParameterKind::real ? 1 : 10;
    const double reach = grasped == 0 ? least_reach : 2 * std::abs(grasped);
    return {grasped > 0 || parameter.kind == ParameterKind::natural ? 0 : -reach, reach};
}

bool edit_component(const ShaderParameter& parameter, double& value) {
    if (parameter.kind == ParameterKind::boolean) {
        bool is_set = value != 0;
        const bool has_changed = checkbox("##value", is_set);
        value = double(is_set);
        return has_changed;
    }
    const auto [least, most] = range_of(parameter, value);
    if (parameter.kind == ParameterKind::real)
        return slider("##value", value, least, most, "%.4g");
    constexpr double widest = 1e9; // ImGui's sliders span at most half of an int.
    auto whole = int(std::min<double>(value, std::numeric_limits<int>::max()));
    const bool has_changed = slider("##value", whole, int(std::clamp(least, -widest, widest)),
                                    int(std::clamp(most, -widest, widest)));
    value = whole;
    return has_changed;
}

void play_button(bool& playing) {
    ImGui::SameLine();
    const Rectangle face{ImGui::GetCursorScreenPos(), vec2(ImGui::GetFrameHeight())};
    if (ImGui::Button("##play", face.size))
        playing = !playing;
    tooltip("Play or pause (Space)");
    ImDrawList& list = *ImGui::GetWindowDrawList();
    if (!playing)
        list.AddTriangleFilled(face.at(0.35F, 0.26F), face.at(0.76F, 0.5F), face.at(0.35F, 0.74F),
                               palette::text);
    else
        for (const float left : {0.3F, 0.55F})
            list.AddRectFilled(face.at(left, 0.28F), face.at(left + 0.15F, 0.72F), palette::text);
}

} // namespace

void uniforms_panel(Workspace& workspace, Scene& scene) {
    if (scene.parameters().empty() || !section("Uniforms"))
        return;
    for (const ShaderParameter& parameter : scene.parameters()) {
        std::vector<double> value = parameter.value;
        const bool is_clock = &parameter == scene.clock();
        bool has_changed = false;
        for (std::size_t index = 0; index < value.size(); ++index) {
            const std::string label =
                value.size() == 1 ? parameter.name : parameter.name + '.' + "xyzw"[index];
            ImGui::PushID(label.c_str());
            row(label, is_clock ? ImGui::GetFrameHeight() : 0);
            has_changed |= edit_component(parameter, value[index]);
            ImGui::PopID();
        }
        if (is_clock)
            play_button(scene.playing);
        if (has_changed)
            workspace.notices.attempt([&] { scene.set_uniform(parameter.name, value); });
    }
}

} // namespace isomarch::viewer
