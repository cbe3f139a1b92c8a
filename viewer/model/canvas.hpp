#pragma once

#include "engine/render/offscreen.hpp"

#include <isomarch/renderer.hpp>

namespace isomarch::viewer {

/// A mesh to draw.
struct Subject {
    MeshBuffers buffers{};
    Grid grid{};
    /// Differs whenever the buffers' contents may.
    std::uint64_t stamp = 0;

    bool operator==(const Subject& other) const {
        return stamp == other.stamp && grid == other.grid;
    }
};

/// All that decides a picture.
struct Shot {
    Subject subject{};
    Camera camera{};
    Style style{};
    bool has_box = false;
    glm::ivec2 size{};
    int samples = 4;

    bool operator==(const Shot&) const = default;
};

/// Keeps the picture of a mesh, so that a frame that changes only the panels draws no triangles.
class Canvas {
public:
    explicit Canvas(const Context& context) : context_(context), renderer_(context) {}

    /// Returns a texture with premultiplied alpha, and its bottom row first.
    GLuint paint(const Shot& shot);

private:
    Context context_;
    Renderer renderer_;
    std::optional<render::Offscreen> target_;
    Shot shown_;
};

} // namespace isomarch::viewer
