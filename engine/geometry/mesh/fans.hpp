#pragma once

#include "engine/geometry/mesh/topology.hpp"

#include <numeric>
#include <span>

namespace isomarch {

/// The triangles round each vertex.
class Fans {
public:
    explicit Fans(const Mesh& mesh)
        : starts_(mesh.positions.size() + 1), rims_(3 * mesh.triangles.size()) {
        for (const Triangle& triangle : mesh.triangles)
            for (const std::uint32_t vertex : triangle)
                ++starts_[vertex];
        std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
        for (const auto& [a, b, c] : mesh.triangles) {
            rims_[--starts_[a]] = {b, c};
            rims_[--starts_[b]] = {c, a};
            rims_[--starts_[c]] = {a, b};
        }
    }

    /// The far side of each triangle at `vertex`.
    std::span<const Edge> rim(std::size_t vertex) const {
        return std::span(rims_).subspan(starts_[vertex], starts_[vertex + 1] - starts_[vertex]);
    }

private:
    std::vector<std::size_t> starts_;
    std::vector<Edge> rims_;
};

} // namespace isomarch
