#include "engine/terrain/samples/placed_brush.hpp"

#include "compute/base/fail.hpp"
#include "engine/core/math.hpp"

#include <glm/gtc/quaternion.hpp>

#include <cmath>

namespace isomarch::terrain {
namespace {

double positive(double value, std::string_view what) {
    if (!std::isfinite(value) || value <= 0)
        fail(ErrorCode::invalid_argument, "a brush's {} must be positive and finite, not {}", what,
             value);
    return value;
}

dvec3 positive(dvec3 size, std::string_view what) {
    return {positive(size.x, what), positive(size.y, what), positive(size.z, what)};
}

glm::dmat3 matrix_of(const Quaternion& rotation) {
    const auto [x, y, z, w] = rotation;
    const glm::dquat turn(w, x, y, z);
    return glm::mat3_cast(turn / positive(glm::length(turn), "rotation's length"));
}

PlacedBrush placed(const SphereBrush& sphere, double spacing) {
    return {.center = to_glm(sphere.center) / spacing,
            .radius = positive(sphere.radius, "radius") / spacing};
}

PlacedBrush placed(const BoxBrush& box, double spacing) {
    return {.center = to_glm(box.center) / spacing,
            .rotation = matrix_of(box.rotation),
            .half_size = positive(to_glm(box.half_size), "half size") / spacing};
}

PlacedBrush placed(const CapsuleBrush& capsule, double spacing) {
    PlacedBrush brush = placed(SphereBrush{capsule.start, capsule.radius}, spacing);
    const dvec3 half_axis = (to_glm(capsule.end) - to_glm(capsule.start)) / (2 * spacing);
    brush.center += half_axis;
    brush.half_size.z = glm::length(half_axis);
    if (brush.half_size.z > 0)
        brush.rotation = frame_along(half_axis / brush.half_size.z);
    return brush;
}

PlacedBrush placed(const ShaderBrush& shape, double spacing) {
    if (!shape.shader)
        fail(ErrorCode::invalid_argument, "a ShaderBrush needs a shader");
    const double scale = positive(shape.scale, "scale") / spacing;
    const dvec3 lower = to_glm(shape.shader->bounds().lower) * scale;
    const dvec3 upper = to_glm(shape.shader->bounds().upper) * scale;
    const dvec3 origin = to_glm(shape.position) / spacing;
    const glm::dmat3 rotation = matrix_of(shape.rotation);
    return {.center = origin + rotation * (lower + upper) / 2.0,
            .rotation = rotation,
            .half_size = positive(upper - lower, "size, from its shader's bounds,") / 2.0,
            .shader = sampler_of(*shape.shader),
            .shader_parameters = sampler_of(*shape.shader)->parameters.snapshot(),
            .shader_origin = origin,
            .steps_per_shader_unit = scale};
}

} // namespace

dvec3 PlacedBrush::extent() const {
    dvec3 sum(radius);
    for (int axis = 0; axis < 3; ++axis)
        sum += glm::abs(rotation[axis]) * half_size[axis];
    return sum;
}

Block PlacedBrush::reach() const {
    const dvec3 with_band = extent() + double{distance_band};
    Block samples =
        checked_block(glm::ceil(center - with_band), center + with_band + 1.0, "the brush");
    samples.level = level;
    return samples;
}

bool PlacedBrush::is_negligible() const {
    return glm::all(glm::lessThan(extent(), dvec3(0.5))) &&
           glm::any(glm::greaterThan(glm::abs(center - glm::round(center)), extent()));
}

Affine PlacedBrush::to_shader(ivec3 sample) const {
    const glm::dmat3 linear = glm::transpose(rotation) / steps_per_shader_unit;
    glm::dmat4 matrix(linear);
    matrix[3] = {linear * (dvec3(sample) - shader_origin), 1};
    return to_affine(matrix);
}

PlacedBrush place(const Brush& brush, double finest_spacing, int level) {
    const double spacing = std::ldexp(finest_spacing, level);
    PlacedBrush result =
        std::visit([&](const auto& shape) { return placed(shape, spacing); }, brush);
    result.level = level;
    result.spacing = spacing;
    return result;
}

} // namespace isomarch::terrain
