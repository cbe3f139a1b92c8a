#pragma once

#include "viewer/ui/gestures.hpp"
#include "viewer/window.hpp"

#include <array>
#include <set>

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
    /// Overrides what ImGui's back end has asked GLFW, which is ahead of the events taken so far.
    void set_mouse_and_modifiers() const;

    Window* window_;
    std::optional<float> fixed_scale_;
    float scale_ = 0;
    int frames_before_typing_ = 0;
    glm::vec2 cursor_;
    std::array<bool, 3> buttons_{};
    std::set<int> held_keys_;
};

} // namespace isomarch::viewer
