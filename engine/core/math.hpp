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

} // namespace isomarch
