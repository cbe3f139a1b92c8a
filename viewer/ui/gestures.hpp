#pragma once

#include <glm/vec2.hpp>

#include <algorithm>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace isomarch::viewer {

/// What the user did in one frame, beyond what ImGui tracks.
struct Gestures {
    /// Keys as the help names them: "W", "?", "Esc", "Ctrl+O".
    std::vector<std::string> chords{};
    std::filesystem::path dropped{};
    /// Where the arrow keys that are held point: rightward and upward.
    glm::dvec2 arrows{0};

    bool has(std::string_view chord) const { return std::ranges::count(chords, chord) > 0; }
};

} // namespace isomarch::viewer
