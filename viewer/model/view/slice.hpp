#pragma once

#include "compute/gl/handle.hpp"
#include "engine/field/field_reader.hpp"
#include "viewer/model/scene/scene.hpp"
#include "viewer/model/view/look.hpp"

#include <glm/vec2.hpp>

namespace isomarch::viewer {

/// The world axes that run rightward and upward in a slice across `axis`.
glm::ivec2 slice_axes(int axis, int up_axis);
/// Whether the second of them runs downward instead, as z does when it is seen from above.
bool slice_runs_down(int axis, int up_axis);

/// A picture of a plane through a scene's bounds, with the level's contour on it.
class Slice {
public:
    explicit Slice(const Context& context);

    /// Returns a texture with its bottom row first. It is painted only if anything has changed.
    GLuint paint(const Scene& scene, const Section& section, int up_axis, glm::ivec2 size);

private:
    struct Request {
        std::uint64_t revision = 0;
        glm::dvec2 range{};
        Section section{};
        int up_axis = 0;
        glm::ivec2 size{};

        bool operator==(const Request&) const = default;
    };

    Context context_;
    FieldReader reader_;
    gl::Handle texture_;
    Request shown_;
};

} // namespace isomarch::viewer
