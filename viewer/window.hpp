#pragma once

#include <isomarch/context.hpp>

#include <glm/vec2.hpp>

#include <deque>
#include <filesystem>
#include <functional>
#include <memory>
#include <mutex>
#include <optional>
#include <string>

struct GLFWwindow;

namespace isomarch::viewer {

/// Something that the user did, in GLFW's terms.
struct Event {
    enum class Kind { move, button, scroll, key, character, drop, redraw };

    Kind kind = Kind::redraw;
    /// The button, key or code point.
    int code = 0;
    int action = 0;
    int modifiers = 0;
    /// The cursor's place, or how far the wheel turned.
    glm::dvec2 amount{};
    std::filesystem::path path{};
};

/// A GLFW window whose OpenGL 4.5 context is current for as long as it lives.
class Window {
public:
    /// Without a size, it takes one that suits the screen. Throws if there is no display.
    Window(std::optional<glm::ivec2> size, bool is_visible);
    Window(const Window&) = delete;
    Window& operator=(const Window&) = delete;

    GLFWwindow* handle() const { return window_.get(); }
    glm::ivec2 framebuffer_size() const;
    bool is_iconified() const;
    /// Whether the user has asked to close it since the last call.
    bool take_close_request() const;
    void set_title(const std::string& title);
    void present() const;

    /// Sleeps until there are events, for at most this long.
    void wait(double seconds) const;
    /// Oldest first. The caller removes those that it has dealt with.
    std::deque<Event> events;

    /// Runs `work` in a second context. Any thread but the main one may call it; they take turns.
    void with_spare_context(const std::function<void(const Context&)>& work);

private:
    struct Library {
        Library();
        Library(const Library&) = delete;
        Library& operator=(const Library&) = delete;
        ~Library();
    };
    using Owned = std::unique_ptr<GLFWwindow, void (*)(GLFWwindow*)>;

    static Owned create(glm::ivec2 size, bool is_visible);
    void listen();

    Library library_;
    Owned spare_;
    Owned window_;
    std::mutex spare_mutex_;
    std::string title_;
};

/// The library's view of the calling thread's current context.
Context current_context();

} // namespace isomarch::viewer
