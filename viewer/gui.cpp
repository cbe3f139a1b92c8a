#include "viewer/gui.hpp"

#include "viewer/ui/widgets/theme.hpp"

#include <GLFW/glfw3.h>
#include <imgui_impl_glfw.h>
#include <imgui_impl_opengl3.h>

#include <algorithm>
#include <cctype>
#include <limits>
#include <utility>

namespace isomarch::viewer {
namespace {

using Kind = Event::Kind;

std::string upper_case(char character) {
    return {char(std::toupper(static_cast<unsigned char>(character)))};
}

/// Empty for keys that type, whose characters come by themselves in the user's own layout.
std::string chord_of(const Event& key) {
    switch (key.code) {
    case GLFW_KEY_ESCAPE: return "Esc";
    case GLFW_KEY_ENTER:
    case GLFW_KEY_KP_ENTER: return "Enter";
    case GLFW_KEY_SPACE: return "Space";
    case GLFW_KEY_F1: return "F1";
    default: break;
    }
    if ((key.modifiers & GLFW_MOD_CONTROL) == 0 || key.code == GLFW_KEY_UNKNOWN)
        return {};
    const char* const name = glfwGetKeyName(key.code, 0);
    const bool has_shift = (key.modifiers & GLFW_MOD_SHIFT) != 0;
    return name ? (has_shift ? "Ctrl+Shift+" : "Ctrl+") + upper_case(*name) : "";
}

} // namespace

Gui::Gui(Window& window, std::optional<float> scale)
    : window_(&window), fixed_scale_(scale), cursor_(std::numeric_limits<float>::lowest()) {
    ImGui::CreateContext();
    ImGuiIO& io = ImGui::GetIO();
    io.IniFilename = nullptr;
    io.ConfigInputTextCursorBlink = false; // Blinking would need frames.
#if IMGUI_VERSION_NUM >= 18700
    // begin_frame spreads events over frames. A second queue would fall behind our own shortcuts.
    io.ConfigInputTrickleEventQueue = false;
#endif
    ImGui_ImplGlfw_InitForOpenGL(window.handle(), false);
    ImGui_ImplOpenGL3_Init("#version 450");
}

Gui::~Gui() {
    ImGui_ImplOpenGL3_Shutdown();
    ImGui_ImplGlfw_Shutdown();
    ImGui::DestroyContext();
}

void Gui::follow_scale() {
    float scale = 1;
    glfwGetWindowContentScale(window_->handle(), &scale, nullptr);
    scale = fixed_scale_.value_or(scale);
    if (std::exchange(scale_, scale) == scale)
        return;
    int width = 0;
    glfwGetWindowSize(window_->handle(), &width, nullptr);
    apply_theme(scale,
                std::max(1.0F, float(window_->framebuffer_size().x) / float(std::max(width, 1))));
    ImGui_ImplOpenGL3_DestroyDeviceObjects(); // The next frame makes them anew, with the new font.
}

void Gui::take(const Event& event, Gestures& gestures) {
    GLFWwindow* const window = window_->handle();
    switch (event.kind) {
    case Kind::move: cursor_ = event.amount; break;
    case Kind::button:
        if (event.code < std::ssize(buttons_))
            buttons_[event.code] = event.action == GLFW_PRESS;
        break;
    case Kind::scroll: ImGui_ImplGlfw_ScrollCallback(window, event.amount.x, event.amount.y); break;
    case Kind::key:
        ImGui_ImplGlfw_KeyCallback(window, event.code, 0, event.action, event.modifiers);
        if (event.action == GLFW_PRESS) {
            gestures.chords.push_back(chord_of(event));
            held_keys_.insert(event.code);
        } else if (event.action == GLFW_RELEASE) {
            held_keys_.erase(event.code);
        }
        break;
    case Kind::character:
        ImGui_ImplGlfw_CharCallback(window, event.code);
        if (event.code < 128)
            gestures.chords.push_back(upper_case(char(event.code)));
        break;
    case Kind::drop: gestures.dropped = event.path; break;
    case Kind::redraw: break;
    }
}

void Gui::set_mouse_and_modifiers() const {
    ImGuiIO& io = ImGui::GetIO();
#if IMGUI_VERSION_NUM >= 18900
    io.AddMousePosEvent(cursor_.x, cursor_.y);
    for (int button = 0; button < std::ssize(buttons_); ++button)
        io.AddMouseButtonEvent(button, buttons_[button]);
    const auto is_held = [&](int left, int right) {
        return held_keys_.contains(left) || held_keys_.contains(right);
    };
    io.AddKeyEvent(ImGuiMod_Ctrl, is_held(GLFW_KEY_LEFT_CONTROL, GLFW_KEY_RIGHT_CONTROL));
    io.AddKeyEvent(ImGuiMod_Shift, is_held(GLFW_KEY_LEFT_SHIFT, GLFW_KEY_RIGHT_SHIFT));
    io.AddKeyEvent(ImGuiMod_Alt, is_held(GLFW_KEY_LEFT_ALT, GLFW_KEY_RIGHT_ALT));
    io.AddKeyEvent(ImGuiMod_Super, is_held(GLFW_KEY_LEFT_SUPER, GLFW_KEY_RIGHT_SUPER));
#else
    io.MousePos = cursor_;
    std::ranges::copy(buttons_, io.MouseDown);
#endif
}

Gestures Gui::begin_frame() {
    Gestures gestures;
    bool has_moved = false;
    bool has_typed = false;
    for (auto& events = window_->events; !events.empty();) {
        const Event event = events.front();
        // ImGui sees only where a frame ends: one place for the cursor, and one state for each key.
        const bool changes_key =
            event.kind == Kind::key && event.action != GLFW_REPEAT &&
            (event.code >= GLFW_KEY_ESCAPE || (event.modifiers & GLFW_MOD_CONTROL) != 0);
        if ((event.kind == Kind::button && has_moved) || (changes_key && has_typed))
            break;
        if (event.kind == Kind::character && frames_before_typing_ > 0)
            break;
        events.pop_front();
        take(event, gestures);
        has_moved |= event.kind == Kind::move;
        has_typed |= event.kind == Kind::character;
        if (event.kind == Kind::button || changes_key)
            break;
    }
    std::erase(gestures.chords, "");
    const auto held = [&](int key) { return int(held_keys_.contains(key)); };
    gestures.arrows = {held(GLFW_KEY_RIGHT) - held(GLFW_KEY_LEFT),
                       held(GLFW_KEY_UP) - held(GLFW_KEY_DOWN)};
    // A shortcut may open a dialog, whose text box takes a few frames to be ready.
    const auto is_shortcut = [](const std::string& chord) { return chord.starts_with("Ctrl+"); };
    frames_before_typing_ = std::ranges::any_of(gestures.chords, is_shortcut)
                                ? 4
                                : std::max(frames_before_typing_ - 1, 0);

    follow_scale();
    ImGui_ImplOpenGL3_NewFrame();
    ImGui_ImplGlfw_NewFrame();
    set_mouse_and_modifiers();
    ImGui::NewFrame();
    return gestures;
}

void Gui::end_frame() {
    ImGui::Render();
}

void Gui::draw() {
    ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
}

} // namespace isomarch::viewer
