#include "viewer/model/canvas.hpp"

#include <algorithm>

namespace isomarch::viewer {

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
        renderer_.draw(shot.subject.buffers, grid.to_world, shot.camera, shot.style);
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
