#pragma once

#include "viewer/ui/gestures.hpp"
#include "viewer/window.hpp"

#include <array>

namespace isomarch::viewer {

/// Dear ImGui in a window.
class Gui {
public:
    /// Without a scale, it follows that of the window's monitor.
    Gui(Window& window, std::optional<float> scale);
    Gui(const Gui&) = delete;
    Gui& operator=(const Gui&) = delete;
    ~Gui();

    /// Takes as many of the window's events as one frame can tell apart, so that however slow
    /// frames are, no click or key is lost or lands in the wrong place.
    Gestures begin_frame();
    static void end_frame();
    /// Draws the ended frame into the bound framebuffer.
    static void draw();

private:
    void follow_scale();
    void take(const Event& event, Gestures& gestures);

    Window* window_;
    std::optional<float> fixed_scale_;
    float scale_ = 0;
    int frames_before_typing_ = 0;
    glm::vec2 cursor_;
    std::array<bool, 3> buttons_{};
};

} // namespace isomarch::viewer
