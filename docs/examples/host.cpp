#include "host.hpp"

#include <algorithm>
#include <array>
#include <iostream>
#include <stdexcept>
#include <vector>

Window::Window(const char* title, int frame_limit) : frame_limit_(frame_limit) {
    glfwInit();
    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 4);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 5);
    glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
    handle_ = glfwCreateWindow(width_, height_, title, nullptr, nullptr);
    if (!handle_)
        throw std::runtime_error("cannot open a window with OpenGL 4.5");
    glfwMakeContextCurrent(handle_);
    glfwSwapInterval(1);
    gladLoadGL(glfwGetProcAddress);
    glClearColor(0.07F, 0.08F, 0.11F, 1);
    glEnable(GL_DEPTH_TEST);
}

Window::~Window() {
    glfwTerminate();
}

bool Window::next_frame() {
    if (frame_ == frame_limit_) {
        check_picture();
        return false;
    }
    if (frame_++ > 0)
        glfwSwapBuffers(handle_);
    glfwPollEvents();
    glfwGetFramebufferSize(handle_, &width_, &height_);
    width_ = std::max(width_, 1); // A minimised window has no size.
    height_ = std::max(height_, 1);
    glViewport(0, 0, width_, height_);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    return glfwWindowShouldClose(handle_) == GLFW_FALSE;
}

glm::vec2 Window::cursor() const {
    glm::dvec2 at;
    glm::ivec2 size;
    glfwGetCursorPos(handle_, &at.x, &at.y);
    glfwGetWindowSize(handle_, &size.x, &size.y);
    return {2 * at.x / std::max(size.x, 1) - 1, 1 - 2 * at.y / std::max(size.y, 1)};
}

void Window::check_picture() const {
    std::vector<float> depths(std::size_t(width_) * height_);
    glReadPixels(0, 0, width_, height_, GL_DEPTH_COMPONENT, GL_FLOAT, depths.data());
    const auto drawn = std::ranges::count_if(depths, [](float depth) { return depth < 1; });
    if (const GLenum error = glGetError(); error != GL_NO_ERROR)
        throw std::runtime_error("OpenGL error " + std::to_string(error));
    if (drawn == 0)
        throw std::runtime_error("nothing was drawn");
    std::cout << drawn << " pixels drawn\n";
}

GLuint build_program(std::initializer_list<Stage> stages) {
    const GLuint program = glCreateProgram();
    std::string messages;
    std::array<char, 4096> log{};
    for (const Stage& stage : stages) {
        const GLuint shader = glCreateShader(stage.type);
        const std::array parts{"#version 450\n", stage.source.c_str()};
        glShaderSource(shader, parts.size(), parts.data(), nullptr);
        glCompileShader(shader);
        glGetShaderInfoLog(shader, log.size(), nullptr, log.data());
        messages += log.data();
        glAttachShader(program, shader);
        glDeleteShader(shader);
    }
    glLinkProgram(program);
    GLint linked = GL_FALSE;
    glGetProgramiv(program, GL_LINK_STATUS, &linked);
    glGetProgramInfoLog(program, log.size(), nullptr, log.data());
    if (linked == GL_FALSE)
        throw std::runtime_error(messages + log.data());
    return program;
}

int run_in_window(int argc, char** argv, void (*example)(Window&)) try {
    Window window(argv[0], argc > 1 ? std::stoi(argv[1]) : -1);
    example(window);
    return 0;
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
