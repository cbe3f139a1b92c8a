#pragma once

#include "engine/geometry/mesh/topology.hpp"

#include <span>

namespace isomarch {

/// The triangles round each vertex, but for collapsed ones.
class Fans {
public:
    explicit Fans(const Mesh& mesh);

    std::span<const std::uint32_t> operator[](std::size_t vertex) const {
        return stretch_of(triangles_, vertex);
    }
    /// The vertex that comes next in each of those.
    std::span<const std::uint32_t> neighbours(std::size_t vertex) const {
        return stretch_of(neighbours_, vertex);
    }

private:
    std::span<const std::uint32_t> stretch_of(std::span<const std::uint32_t> list,
                                              std::size_t vertex) const {
        return list.subspan(starts_[vertex], starts_[vertex + 1] - starts_[vertex]);
    }

    std::vector<std::size_t> starts_;
    std::vector<std::uint32_t> triangles_;
    std::vector<std::uint32_t> neighbours_;
};

/// Whether a vertex's triangles go round it once without overlapping, seen along their mean normal,
/// and would with each vertex moved by half of `clearance`. Then no two of them can cross.
bool lies_flat(const Mesh& mesh, const Fans& fans, std::uint32_t vertex, double clearance);

} // namespace isomarch
