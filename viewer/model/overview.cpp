#include "viewer/model/overview.hpp"

#include "compute/gl/scope.hpp"
#include "engine/core/math.hpp"
#include "engine/extract/field_state.hpp"

#include <glm/common.hpp>

#include <algorithm>

namespace isomarch::viewer {
namespace {

constexpr int overview_resolution = 48;

} // namespace

Overview::Overview(const Context& context, const FieldShader& shader, const Bounds& bounds)
    : context_(context), field_(context, shader, Grid::dividing(bounds, overview_resolution)),
      copy_(gl::device_of(context), "overview", field_.grid().sample_count() * sizeof(float),
            gl::BufferUse::readback) {
    gl::Scope scope(gl::device_of(context));
    scope.pack_tightly();
    scope.bind_buffer(GL_PIXEL_PACK_BUFFER, copy_.name());
    scope.gl.MemoryBarrier(GL_TEXTURE_UPDATE_BARRIER_BIT);
    scope.gl.GetTextureImage(detail::Access::state(field_).texture, 0, GL_RED, GL_FLOAT,
                             GLsizei(copy_.size()), nullptr);
    fence_.emplace(gl::device_of(context));
}

std::optional<Volume> Overview::poll() const {
    if (!fence_ || !fence_->passed())
        return std::nullopt;
    const auto bytes = copy_.mapped<std::byte>(0, copy_.size());
    return Volume(field_.info(), {bytes.begin(), bytes.end()});
}

std::vector<glm::dvec3> corners_of(const Grid& grid, const Region& region) {
    std::vector<glm::dvec3> corners;
    for (int corner = 0; corner < 8; ++corner) {
        const glm::ivec3 side(corner & 1, corner >> 1 & 1, corner >> 2);
        const glm::dvec3 place = to_glm(region.origin) + side * to_glm(region.size);
        corners.push_back(to_glm(grid.to_world.apply(to_array(place - 0.5))));
    }
    return corners;
}

std::vector<glm::dvec3> outline_of(const Volume& volume, double level, Side inside, bool cap) {
    const Grid& grid = volume.grid();
    const glm::ivec3 step = (to_glm(grid.size) - 1) / overview_resolution + 1;
    const auto is_inside = [&](const Int3& position) {
        const double value = volume.value(position);
        return inside == Side::above ? value >= level : value < level;
    };

    // Along each of some rows, the first and the last place where the surface crosses it.
    std::vector<glm::dvec3> points;
    for (int z = 0; z < grid.size[2]; z += step.z)
        for (int y = 0; y < grid.size[1]; y += step.y) {
            const auto add_first_crossing = [&](int x, int direction) {
                const bool before = !cap && is_inside({x, y, z});
                while (x >= 0 && x < grid.size[0] && is_inside({x, y, z}) == before)
                    x += direction * step.x;
                if (x >= 0 && x < grid.size[0])
                    for (const double side : {-0.5, 0.5})
                        points.push_back(to_glm(grid.to_world.apply(
                            to_array(glm::dvec3(x, y, z) + side * glm::dvec3(step)))));
            };
            add_first_crossing(0, 1);
            add_first_crossing(grid.size[0] - 1, -1);
        }
    return points;
}

} // namespace isomarch::viewer
