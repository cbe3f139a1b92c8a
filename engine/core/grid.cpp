#include <isomarch/grid.hpp>

#include "compute/base/fail.hpp"
#include "engine/core/math.hpp"
#include "engine/core/validate.hpp"

#include <glm/common.hpp>
#include <glm/matrix.hpp>

#include <algorithm>
#include <cmath>

namespace isomarch {

Affine Affine::from_spacing(const Double3& spacing, const Double3& origin) {
    Affine affine;
    for (int axis = 0; axis < 3; ++axis) {
        affine.rows[axis][axis] = spacing[axis];
        affine.rows[axis][3] = origin[axis];
    }
    return affine;
}

Double3 Affine::apply(const Double3& point) const {
    Double3 result{};
    for (int axis = 0; axis < 3; ++axis) {
        const auto& row = rows[axis];
        result[axis] = row[0] * point[0] + row[1] * point[1] + row[2] * point[2] + row[3];
    }
    return result;
}

Double3 Affine::spacing() const {
    Double3 lengths{};
    for (int axis = 0; axis < 3; ++axis)
        lengths[axis] = std::hypot(rows[0][axis], rows[1][axis], rows[2][axis]);
    return lengths;
}

double Affine::determinant() const {
    return glm::determinant(glm::dmat3(to_glm(*this)));
}

Grid Grid::dividing(const Bounds& bounds, int resolution) {
    if (resolution < 1)
        fail(ErrorCode::invalid_argument, "the resolution must be at least 1, not {}", resolution);
    if (constexpr int most = 1 << 20; resolution > most)
        fail(ErrorCode::too_large, "the resolution can be at most {}, not {}", most, resolution);
    const glm::dvec3 extent = to_glm(bounds.upper) - to_glm(bounds.lower);
    for (int axis = 0; axis < 3; ++axis)
        if (!std::isfinite(extent[axis]) || extent[axis] <= 0)
            fail(ErrorCode::invalid_argument,
                 "the bounds run from {} to {} along {}; give the lower corner first, then a "
                 "finite upper corner beyond it",
                 bounds.lower[axis], bounds.upper[axis], "xyz"[axis]);

    const double longest = std::max({extent.x, extent.y, extent.z});
    const glm::dvec3 size = glm::max(glm::round(extent / longest * double(resolution)), 1.0);
    const glm::dvec3 step = extent / size;
    return {to_array(glm::ivec3(size)),
            Affine::from_spacing(to_array(step), to_array(to_glm(bounds.lower) + step / 2.0))};
}

std::uint64_t Grid::sample_count() const {
    return std::uint64_t(size[0]) * std::uint64_t(size[1]) * std::uint64_t(size[2]);
}

Bounds Grid::bounds() const {
    const glm::dvec3 half = glm::dvec3(to_glm(size)) / 2.0;
    const glm::dvec3 center = to_glm(to_world.apply(to_array(half - 0.5)));
    const glm::dmat3 steps(to_glm(to_world));
    const glm::dvec3 reach =
        glm::abs(steps[0]) * half.x + glm::abs(steps[1]) * half.y + glm::abs(steps[2]) * half.z;
    return {to_array(center - reach), to_array(center + reach)};
}

bool Grid::contains(const Region& region) const {
    for (int axis = 0; axis < 3; ++axis)
        if (region.origin[axis] < 0 || region.size[axis] < 1 ||
            region.size[axis] > size[axis] - region.origin[axis])
            return false;
    return true;
}

Grid Grid::crop(const Region& region) const {
    validate(region, *this);
    const Double3 origin = to_world.apply(to_array(glm::dvec3(to_glm(region.origin))));
    Grid cropped{region.size, to_world};
    for (int axis = 0; axis < 3; ++axis)
        cropped.to_world.rows[axis][3] = origin[axis];
    return cropped;
}

} // namespace isomarch
