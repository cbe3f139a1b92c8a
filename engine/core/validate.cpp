#include "engine/core/validate.hpp"

#include "compute/base/fail.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

namespace isomarch {
namespace {

/// Far beyond any memory, yet small enough that byte counts cannot wrap.
constexpr double max_samples = 0x1p56;

void validate(const Affine& affine) {
    for (const auto& row : affine.rows)
        if (!std::ranges::all_of(row, [](double entry) { return std::isfinite(entry); }))
            fail(ErrorCode::invalid_argument, "the grid-to-world transform is not finite");
    const Double3 spacing = affine.spacing();
    for (int axis = 0; axis < 3; ++axis)
        if (spacing[axis] == 0)
            fail(ErrorCode::invalid_argument, "the sample spacing along {} is zero", "xyz"[axis]);
    const double squareness = affine.determinant() / (spacing[0] * spacing[1] * spacing[2]);
    if (!(std::abs(squareness) > 1e-9))
        fail(ErrorCode::invalid_argument,
             "the grid-to-world transform is singular: it flattens the grid into a plane");
}

} // namespace

void validate(const VolumeInfo& info) {
    const Int3& size = info.grid.size;
    if (std::ranges::min(size) < 1)
        fail(ErrorCode::invalid_argument, "a grid of {} holds no samples", fmt::join(size, " x "));
    if (double(size[0]) * size[1] * size[2] > max_samples)
        fail(ErrorCode::too_large, "a grid of {} samples is too large", fmt::join(size, " x "));
    validate(info.grid.to_world);
    if (info.slope == 0 || !std::isfinite(info.slope) || !std::isfinite(info.intercept))
        fail(ErrorCode::invalid_argument,
             "slope {} and intercept {} must be finite, and the slope not zero", info.slope,
             info.intercept);
}

void validate_attributes(const Mesh& mesh) {
    for (const MeshAttribute& attribute : mesh.attributes) {
        const int components = attribute.components;
        const bool is_misshapen = attribute.name == color_attribute && components != 3;
        if (components < 1 || components > 4 || is_misshapen)
            fail(ErrorCode::invalid_argument, "the attribute \"{}\" cannot have {} components",
                 attribute.name, components);
        if (attribute.values.size() != components * mesh.positions.size())
            fail(ErrorCode::invalid_argument,
                 "the attribute \"{}\" has {} numbers, but {} vertices need {} each",
                 attribute.name, attribute.values.size(), mesh.positions.size(), components);
    }
}

void validate(const Region& region, const Grid& grid) {
    if (!grid.contains(region))
        fail(ErrorCode::invalid_argument,
             "a region of {} samples at ({}) is not within the {} grid",
             fmt::join(region.size, " x "), fmt::join(region.origin, ", "),
             fmt::join(grid.size, " x "));
}

void validate_indices(const Mesh& mesh) {
    std::uint32_t highest = 0;
    for (const auto& [a, b, c] : mesh.triangles)
        highest = std::max({highest, a, b, c});
    if (!mesh.triangles.empty() && highest >= mesh.positions.size())
        fail(ErrorCode::invalid_argument, "a triangle names vertex {}, but the mesh has only {}",
             highest, mesh.positions.size());
}

} // namespace isomarch
