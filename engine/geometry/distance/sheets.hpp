#pragma once

#include <isomarch/mesh.hpp>

#include <vector>

namespace isomarch {

/// Its lower vertex in the upper half.
using EdgeKey = std::uint64_t;
using Positions = std::vector<Double3>;

struct Face {
    Triangle corners;
    /// The model also has it the other way round.
    bool is_two_sided = false;
    /// How often the model has it, either way round.
    int copies = 1;
};

/// A patch by its vertex numbers.
struct Sheet {
    std::vector<Face> faces;
    std::vector<EdgeKey> border;
    double area = 0;
    bool is_unsure = false;
};

/// Groups faces that hang together along edges which no third one shares, and winds each group as
/// most of its area was.
std::vector<Sheet> sheets_of(const std::vector<Face>& faces, const Positions& positions);

} // namespace isomarch
