#pragma once

#include <isomarch/mesh.hpp>

#include <span>
#include <vector>

namespace isomarch::io {

/// Cutting a face into triangles takes time with the square of this, and at worst with its cube.
inline constexpr std::size_t max_corners = 10'000;

/// Appends two triangles fewer than a face has corners, wound like it. They cover it exactly unless
/// it crosses itself. A quadrilateral that allows both is cut along its shorter diagonal.
void triangulate(std::span<const std::uint32_t> face, std::span<const Double3> positions,
                 std::vector<Triangle>& triangles);

} // namespace isomarch::io
