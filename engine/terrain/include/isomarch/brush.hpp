#pragma once

#include <isomarch/field_shader.hpp>
#include <isomarch/grid.hpp>

#include <array>
#include <cstdint>
#include <optional>
#include <variant>

namespace isomarch {

/// A rotation as x, y, z and w. It need not be of unit length.
using Quaternion = std::array<double, 4>;

struct SphereBrush {
    Double3 center{};
    double radius = 1;
};

struct BoxBrush {
    Double3 center{};
    Double3 half_size{1, 1, 1};
    Quaternion rotation{0, 0, 0, 1};
};

/// All within `radius` of a line segment, such as a stroke from one frame to the next.
struct CapsuleBrush {
    Double3 start{};
    Double3 end{};
    double radius = 1;
};

/// The inside of a shader's distance field, cut off at the shader's bounds, then scaled, rotated
/// and moved so that its origin is at `position`.
struct ShaderBrush {
    /// Of the terrain's context, and needed only during the edit. Its present parameters apply.
    /// A World reads its resources until the edit is no longer among the `waiting_calls`.
    const FieldShader* shader = nullptr;
    Double3 position{};
    double scale = 1;
    Quaternion rotation{0, 0, 0, 1};
};

/// The shape of an edit, in world space. Later versions may add shapes.
using Brush = std::variant<SphereBrush, BoxBrush, CapsuleBrush, ShaderBrush>;

enum class EditMode {
    add,      ///< Makes the shape solid.
    subtract, ///< Digs the shape out.
    smooth,   ///< Blurs the ground within the shape, fading out towards its rim.
    flatten,  ///< Moves the ground within the shape to a plane, fading out likewise.
    paint,    ///< Gives the ground within the shape a material. Only for a World.
};

struct EditOptions {
    EditMode mode = EditMode::subtract;
    /// How far the samples move towards the result, from 0 to 1. Paint is whole above 0.
    double strength = 1;
    /// For `flatten`. Its normal points to the air.
    Plane plane{};
    /// For `paint`, and for `add` in a World, which without one uses the materials that are there.
    std::optional<std::uint8_t> material{};
    /// Whether a World is to report how much of each material the edit removes.
    bool measures = false;
};

} // namespace isomarch
