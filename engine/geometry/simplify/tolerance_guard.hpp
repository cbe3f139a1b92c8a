#pragma once

#include "engine/geometry/search/bvh.hpp"
#include "engine/geometry/simplify/collapsible.hpp"

#include <functional>
#include <memory>

namespace isomarch {

/// Holds a mesh that is being simplified within a distance of what it was at first. It refers to
/// the mesh.
class ToleranceGuard {
public:
    ToleranceGuard(const Mesh& mesh, double tolerance);

    /// Call it whenever the triangles have been numbered anew.
    void start_pass();

    /// A quick test, by the first mesh's vertices and a few points of the new edges. If the
    /// collapse passes, it must be made. Collapses that share no triangle may ask at once.
    bool follow_collapse(std::span<const Wing> wings, const glm::dvec3& target);

    /// The full test, of what has changed since the last. Returns triangles that have changed in
    /// this pass, and must change back.
    std::vector<std::uint32_t> find_strays(const std::function<bool(std::uint32_t)>& has_changed);

    /// It tells none apart that are below `floor`.
    double deviation(double floor) const;

private:
    std::vector<std::uint32_t> first_facets_near(std::span<const std::uint32_t> triangles) const;
    std::uint32_t
    changed_triangle_near(const glm::dvec3& point,
                          const std::function<bool(std::uint32_t)>& has_changed) const;

    const Mesh& mesh_;
    double tolerance_;
    Bvh first_;
    /// The first mesh's vertices, each in the linked list of a triangle that is near it.
    std::vector<Double3> witnesses_;
    std::vector<std::uint32_t> first_witness_;
    std::vector<std::uint32_t> next_witness_;

    std::unique_ptr<Bvh> at_pass_start_;
    /// Each triangle as the last test saw it, and the first mesh's facets that failed that test.
    std::vector<Facet> tested_;
    std::vector<std::uint32_t> uncovered_;
};

} // namespace isomarch
