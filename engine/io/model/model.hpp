#pragma once

#include <isomarch/mesh.hpp>

#include "engine/io/files/input_file.hpp"

namespace isomarch::io {

inline constexpr std::uint64_t max_model_mib = 4096;

/// Polygons, as a file has them. `load_model` checks that they use existing, finite vertices.
struct Faces {
    std::vector<Double3> positions;
    std::vector<std::uint32_t> corners;
    /// How many of the corners each face takes: from 3 to `max_corners`.
    std::vector<std::uint16_t> sizes;

    void add(const Triangle& triangle) {
        corners.insert(corners.end(), triangle.begin(), triangle.end());
        sizes.push_back(3);
    }
};

Faces read_glb(const Path& path);
Faces read_obj(const Path& path);
Faces read_ply(const Path& path);
Faces read_stl(const Path& path);

/// Whether a number from a file, which may be NaN, stands for one of `count` things.
inline bool is_index(double number, std::uint64_t count) {
    return number >= 0 && number < double(count);
}

/// All of a file. Throws if it is larger than a model may be.
std::string read_model_file(const Path& path);

} // namespace isomarch::io
