#pragma once

#include "viewer/ui/widgets/imgui.hpp"

#include <span>
#include <string>
#include <vector>

namespace isomarch::viewer {

struct Curve {
    ImU32 color = 0;
    /// Across from 0 to 1, and up in milliseconds.
    std::vector<glm::dvec2> points{};
};

struct Tick {
    double share = 0;
    std::string label{};
};

/// Times in the room that is left, on a linear scale from zero or on a logarithmic one.
void plot_times(std::span<const Curve> curves, std::span<const Tick> ticks, bool is_logarithmic);

} // namespace isomarch::viewer
