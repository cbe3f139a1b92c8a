#pragma once

#include <isomarch/grid.hpp>

#include <glm/mat3x3.hpp>
#include <glm/mat4x4.hpp>
#include <glm/vec3.hpp>

// Public headers speak std::array so that hosts need no glm; the code behind them computes in glm.

namespace isomarch {

template <typename T>
glm::vec<3, T> to_glm(const std::array<T, 3>& v) {
    return {v[0], v[1], v[2]};
}

template <typename T>
std::array<T, 3> to_array(const glm::vec<3, T>& v) {
    return {v.x, v.y, v.z};
}

inline glm::dmat4 to_glm(const Affine& affine) {
    glm::dmat4 matrix(1);
    for (int row = 0; row < 3; ++row)
        for (int column = 0; column < 4; ++column)
            matrix[column][row] = affine.rows[row][column];
    return matrix;
}

inline Affine to_affine(const glm::dmat4& matrix) {
    Affine affine;
    for (int row = 0; row < 3; ++row)
        for (int column = 0; column < 4; ++column)
            affine.rows[row][column] = matrix[column][row];
    return affine;
}

/// The offset of a cube's corner, numbered as in the case table.
inline glm::ivec3 corner_offset(int corner) {
    return {corner & 1, corner >> 1 & 1, corner >> 2};
}

inline glm::dvec3 world_position(const Grid& grid, const glm::dvec3& at) {
    return to_glm(grid.to_world.apply(to_array(at)));
}

inline Double3 middle_of(const Bounds& bounds) {
    return to_array(to_glm(bounds.lower) / 2.0 + to_glm(bounds.upper) / 2.0);
}

} // namespace isomarch
