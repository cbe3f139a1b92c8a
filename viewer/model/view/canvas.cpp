#include "viewer/model/view/canvas.hpp"

#include "engine/core/math.hpp"

#include <glm/ext/matrix_transform.hpp>

#include <algorithm>

namespace isomarch::viewer {
namespace {

Double3 point_seen(const Camera& camera, glm::dvec2 place, double depth) {
    const double distance = 1 / std::lerp(1 / camera.near_distance, 1 / camera.far_distance, depth);
    const glm::dvec3 in_view(place * std::tan(glm::radians(camera.field_of_view / 2)), -1);
    const glm::dmat4 to_view =
        glm::lookAt(to_glm(camera.position), to_glm(camera.target), to_glm(camera.up));
    return to_array(glm::dvec3(glm::inverse(to_view) * glm::dvec4(distance * in_view, 1)));
}

} // namespace

void Canvas::draw_subject() {
    const Affine& to_world = shown_.subject.grid.to_world;
    if (!shown_.parts) {
        renderer_.draw(shown_.subject.buffers, to_world, shown_.camera, shown_.style);
        return;
    }
    for (const PartShot& part : *shown_.parts) {
        MeshBuffers one = shown_.subject.buffers;
        one.command_offset += std::size_t(part.command) * one.command_stride;
        one.command_count = 1;
        Style style = shown_.style;
        style.color = part.color;
        style.opacity = part.opacity;
        renderer_.draw(one, to_world, shown_.camera, style);
    }
}

std::optional<Double3> Canvas::point_at(glm::ivec2 pixel) {
    if (probe_ && probe_->depth.has_arrived()) {
        const float depth = probe_->depth.get<float>().front();
        probed_ = depth < 1 ? std::optional(point_seen(probe_->camera, probe_->place, depth))
                            : std::nullopt;
        probe_.reset();
    }
    if (!probe_ && target_) {
        pixel.y = shown_.size.y - 1 - pixel.y;
        probe_ = {target_->read_depth(pixel), shown_.camera,
                  glm::dvec2(2 * pixel + 1 - shown_.size) / double(shown_.size.y)};
    }
    return probed_;
}

GLuint Canvas::paint(const Shot& shot) {
    Shot refined = shot;
    refined.samples = std::max(shot.samples, shown_.samples);
    if (target_ && refined == shown_)
        return target_->texture();
    if (!target_ || shot.size != shown_.size || shot.samples != shown_.samples)
        target_ = render::Offscreen(context_, shot.size, shot.samples);

    shown_ = shot;
    const Grid& grid = shot.subject.grid;
    target_->draw({}, [&] {
        draw_subject();
        if (!shot.has_box || grid.sample_count() == 0)
            return;
        const Bounds bounds = grid.bounds();
        const double width = bounds.upper[0] - bounds.lower[0];
        renderer_.draw_axes(bounds.lower, width / 4, shot.camera);
        renderer_.draw_box(grid, shot.camera);
    });
    return target_->texture();
}

} // namespace isomarch::viewer
