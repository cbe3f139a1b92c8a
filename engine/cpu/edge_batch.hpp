#pragma once

#include <isomarch/volume.hpp>

#include <glm/vec3.hpp>

#include <array>

namespace isomarch::cpu {

inline constexpr int batch_capacity = 256;

template <typename T>
using Column = std::array<T, batch_capacity>;

/// Vectors with each coordinate in a column, as vector instructions like them.
template <typename T>
struct Columns {
    Column<T> x, y, z;

    glm::vec<3, T> operator[](int i) const { return {x[i], y[i], z[i]}; }

    void set(int i, const glm::vec<3, T>& value) {
        x[i] = value.x;
        y[i] = value.y;
        z[i] = value.z;
    }
};

/// Crossed edges on their way to being vertices. Each step is a short loop over all of them, so
/// that cache misses overlap and the arithmetic is vector code.
struct EdgeBatch {
    int count = 0;

    // From the signs. An edge runs from its lower sample, which is in grid space.
    Columns<int> start;
    Column<int> axis;
    Column<float> outward; ///< 1 if the start is inside, else -1.

    // From the samples. The differences are in one unit, and the gradients in another.
    Column<double> start_to_level;
    Column<double> start_to_end; ///< Not finite if either sample is not.
    Columns<double> start_gradient;
    Columns<double> end_gradient;

    // The vertices, in grid space.
    Columns<double> position;
    Columns<float> normal;
};

/// Fills in what comes from the samples. `level` is a stored value.
void read_samples(const Volume& volume, double level, EdgeBatch& batch);

/// Fills in the vertices.
void place_vertices(EdgeBatch& batch);

} // namespace isomarch::cpu
