// What an engine has before it meets Isomarch: a window, a loader and a way to build shaders.
#pragma once

#include <glad/gl.h>

#include <GLFW/glfw3.h>

#include <glm/vec2.hpp>

#include <bit>
#include <initializer_list>
#include <string>

/// A window with a current OpenGL 4.5 context, and depth testing on.
class Window {
public:
    Window(const char* title, int frame_limit);
    Window(const Window&) = delete;
    Window& operator=(const Window&) = delete;
    ~Window();

    /// Shows what was drawn, and clears for the next frame. False when the window is closed or at
    /// the frame limit, where it throws if the picture is blank or OpenGL has seen an error.
    bool next_frame();

    /// Seconds, at sixty frames to each.
    float time() const { return float(frame_) / 60; }
    float aspect() const { return float(width_) / float(height_); }
    bool is_pressed(int button) const { return glfwGetMouseButton(handle_, button) == GLFW_PRESS; }
    /// From -1 to 1, rightwards and upwards.
    glm::vec2 cursor() const;

private:
    void check_picture() const;

    GLFWwindow* handle_ = nullptr;
    int width_ = 960;
    int height_ = 600;
    int frame_ = 0;
    int frame_limit_;
};

struct Stage {
    GLenum type;
    /// Without its #version line.
    std::string source;
};

/// Throws with the compiler's log.
GLuint build_program(std::initializer_list<Stage> stages);

/// OpenGL takes an offset into a bound buffer as a pointer.
inline const void* as_pointer(std::size_t offset) {
    return std::bit_cast<const void*>(offset);
}

/// The body of `main`: opens a window for `example`, whose objects thus go before the context does.
/// A number on the command line limits the frames.
int run_in_window(int argc, char** argv, void (*example)(Window&));
