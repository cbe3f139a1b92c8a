#include "engine/render/view.hpp"

#include "compute/base/fail.hpp"
#include "engine/core/math.hpp"
#include "engine/render/occluder_state.hpp"

#include <glm/ext/matrix_clip_space.hpp>
#include <glm/ext/matrix_transform.hpp>

#include <algorithm>
#include <cmath>

namespace isomarch::render {
namespace {

void validate(const Camera& camera) {
    const glm::dvec3 forward = to_glm(camera.target) - to_glm(camera.position);
    if (!std::isnormal(glm::length(glm::cross(forward, to_glm(camera.up)))))
        fail(ErrorCode::invalid_argument,
             "the camera has no direction; its position must differ from its target, and its up "
             "must not lie along the line between them");
    const bool has_angle = camera.field_of_view > 0 && camera.field_of_view < 180;
    const bool has_depth = camera.near_distance > 0 && camera.near_distance < camera.far_distance &&
                           std::isfinite(camera.far_distance);
    if (!has_angle || !has_depth)
        fail(ErrorCode::invalid_argument,
             "a camera needs 0 < field_of_view < 180 and 0 < near_distance < far_distance, not {}, "
             "{} and {}",
             camera.field_of_view, camera.near_distance, camera.far_distance);
}

vec3 linear(const Float3& srgb) {
    return glm::pow(glm::max(to_glm(srgb), 0.0F), vec3(2.2F));
}

} // namespace

View make_view(const Affine& to_world, const Camera& camera, const Style& style, double aspect) {
    validate(camera);
    const glm::dvec3 eye = to_glm(camera.position);
    const glm::dvec3 up = glm::normalize(to_glm(camera.up));
    const glm::dmat3 rotation(glm::lookAt(glm::dvec3(0), to_glm(camera.target) - eye, up));
    const double step = std::cbrt(std::abs(to_world.determinant()));

    const glm::dmat4 model = to_glm(to_world);
    const glm::dmat3 grid_to_view = rotation * glm::dmat3(model) / step;
    const glm::dvec3 eye_in_grid = glm::inverse(glm::dmat3(model)) * (eye - glm::dvec3(model[3]));
    const glm::dvec3 eye_sample = glm::clamp(glm::floor(eye_in_grid), -2e9, 2e9);

    View view{};
    view.to_view = glm::translate(glm::dmat4(grid_to_view), eye_sample - eye_in_grid);
    view.normal_to_view = glm::dmat4(glm::transpose(glm::inverse(grid_to_view)));
    view.to_world_axes = glm::dmat4(glm::transpose(rotation));
    view.projection = glm::perspective(glm::radians(camera.field_of_view), aspect,
                                       camera.near_distance / step, camera.far_distance / step);
    view.eye_sample = eye_sample;
    view.up = rotation * up;
    view.order_period = std::max(style.order_period, 1U);
    view.faceted = int(style.faceted);
    view.opacity = std::clamp(style.opacity, 0.0F, 1.0F);
    view.color = linear(style.color);
    view.back_color = linear(style.back_color);
    view.fog_color = linear(style.fog_color);
    view.normal_steps = float(style.normal_steps);
    if (style.fog_distance > 0)
        view.fog_per_step = float(step / style.fog_distance);
    if (style.strata_height > 0) {
        view.eye_height = float(glm::fract(glm::dot(eye, up) / style.strata_height));
        view.strata_per_step = float(step / style.strata_height);
    }

    view.clip_plane = {0, 0, 0, 1e6};
    if (style.clip) {
        const glm::dvec3 normal = glm::normalize(to_glm(style.clip->normal));
        view.clip_plane = glm::dvec4(rotation * -normal,
                                     glm::dot(to_glm(style.clip->point) - eye, normal) / step);
    }
    if (style.occluder && detail::Access::state(*style.occluder).edge > 0) {
        const auto& cube = detail::Access::state(*style.occluder);
        view.to_occupancy = glm::translate(glm::dmat4(1), (eye - cube.corner) / cube.edge) *
                            glm::dmat4(glm::transpose(rotation) * (step / cube.edge));
        view.occupancy_texel = float(cube.edge / occupancy_edge / step);
    }
    return view;
}

} // namespace isomarch::render
