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

/// One of a subject's draw commands, in a look of its own.
struct PartShot {
    int command = 0;
    Float3 color{};
    float opacity = 1;

    bool operator==(const PartShot&) const = default;
};

/// All that decides a picture.
struct Shot {
    Subject subject{};
    Camera camera{};
    Style style{};
    bool has_box = false;
    glm::ivec2 size{};
    int samples = 4;
    /// If it is set, these are drawn in their order, and not the whole subject.
    std::optional<std::vector<PartShot>> parts{};

    bool operator==(const Shot&) const = default;
};

/// Keeps the picture of a mesh, so that a frame that changes only the panels draws no triangles.
class Canvas {
public:
    explicit Canvas(const Context& context) : context_(context), renderer_(context) {}

    /// Returns a texture with premultiplied alpha, and its bottom row first.
    GLuint paint(const Shot& shot);
    /// The point of the opaque mesh at a pixel, from the top left. It never waits, so it answers
    /// for the pixel of an earlier call.
    std::optional<Double3> point_at(glm::ivec2 pixel);

private:
    struct Probe {
        gpu::Readback depth;
        Camera camera;
        /// From the picture's middle, with y up, in halves of its height.
        glm::dvec2 place;
    };

    void draw_subject();

    Context context_;
    Renderer renderer_;
    std::optional<render::Offscreen> target_;
    Shot shown_;
    std::optional<Probe> probe_;
    std::optional<Double3> probed_;
};

} // namespace isomarch::viewer
