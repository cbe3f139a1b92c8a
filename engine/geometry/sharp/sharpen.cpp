#include <isomarch/sharpen.hpp>

#include "engine/core/mesh/world_space.hpp"
#include "engine/geometry/finish/vertex_gap.hpp"
#include "engine/geometry/mesh/normals.hpp"
#include "engine/geometry/mesh/shells.hpp"
#include "engine/geometry/parallel.hpp"
#include "engine/geometry/search/bvh.hpp"
#include "engine/geometry/search/crossings.hpp"
#include "engine/geometry/sharp/mend.hpp"

#include <tbb/parallel_sort.h>

// After Kobbelt et al., "Feature Sensitive Surface Extraction from Volume Data" (2001), but by the
// mesh's triangles and not the grid's cells, so that a corner may lie in any cell.

namespace isomarch {
namespace {

constexpr double crease_degrees = 30;
/// Where a sample is on the surface, extracted triangles are less than a vertex gap apart already.
constexpr double gap_share_kept = 0.25;
/// In steps. An edge is rounded if the surface is this far from where its faces' planes meet.
constexpr double least_rounding = 0.02;
/// A sample or two in a corner's tip can be cut off from the rest, as a shell of so few vertices.
constexpr std::uint32_t most_speck_vertices = 24;
/// In steps. A speck that is all this near to other shells is a part of their surface.
constexpr double speck_reach = 0.1;

/// Mending goes through the triangles in their order, which must not show how they were extracted.
void put_in_order(Mesh& mesh) {
    std::vector<std::uint32_t> order = numbers_below(mesh.positions.size());
    tbb::parallel_sort(order, [&](std::uint32_t a, std::uint32_t b) {
        return mesh.positions[a] < mesh.positions[b];
    });
    std::vector<std::uint32_t> numbers(order.size());
    for_each_index(order.size(),
                   [&](std::size_t place) { numbers[order[place]] = std::uint32_t(place); });
    mesh.positions = gathered(mesh.positions, order);
    mesh.normals = gathered(mesh.normals, order);
    for_each_index(mesh.triangles.size(), [&](std::size_t index) {
        Triangle& triangle = mesh.triangles[index];
        triangle = {numbers[triangle[0]], numbers[triangle[1]], numbers[triangle[2]]};
        std::ranges::rotate(triangle, std::ranges::min_element(triangle));
    });
    tbb::parallel_sort(mesh.triangles);
}

class Sharpener {
public:
    /// `points` has the tangent plane of each vertex.
    Sharpener(const Mesh& mesh, const std::vector<SurfacePoint>& points, const TrueSurface& surface,
              double clearance)
        : mesh_(mesh), points_(points), step_(surface.step()), clearance_(clearance),
          features_(mesh, points, surface), added_(surface.near(features_.positions())),
          spared_(points.size()), shells_(find_shells(mesh)), is_dropped_(shells_.list.size()) {}

    Mesh run(const Stage& stage) {
        drop_specks();
        for (double left = 1;; left /= 2) {
            stage.reach(1 - left);
            CutMesh cut = attempt();
            if (!spare_around(faults_of(cut), cut))
                return with_normals(std::move(cut.mesh));
        }
    }

private:
    std::uint32_t shell_of(std::uint32_t origin) const {
        return shells_.of_vertex[mesh_.triangles[origin][0]];
    }

    bool is_rounded(std::size_t added) const {
        return glm::distance(added_[added].position, features_.positions()[added]) >
               least_rounding * step_;
    }

    /// The new vertices start on tangent planes, as mending needs, and end on the surface.
    CutMesh attempt() const {
        CutMesh cut = features_.cut(spared_);
        mend_cuts(cut, points_, spared_, step_);
        for (std::size_t index = 0; index < added_.size(); ++index)
            cut.mesh.positions[points_.size() + index] = to_array(added_[index].position);
        for (std::size_t index = 0; index < cut.origins.size(); ++index)
            if (is_dropped_[shell_of(cut.origins[index])])
                cut.mesh.triangles[index] = {};
        return cut;
    }

    void drop_specks() {
        const auto is_speck = [](const Shell& shell) {
            return shell.closed && shell.vertex_count <= most_speck_vertices;
        };
        if (std::ranges::none_of(shells_.list, is_speck))
            return;
        for (std::size_t shell = 0; shell < shells_.list.size(); ++shell)
            is_dropped_[shell] = is_speck(shells_.list[shell]);
        const Bvh others(facets_of(attempt().mesh));
        for (std::size_t vertex = 0; vertex < points_.size(); ++vertex)
            if (auto&& is_dropped = is_dropped_[shells_.of_vertex[vertex]]; is_dropped)
                is_dropped =
                    others.nearest(points_[vertex].position, speck_reach * step_).facet != nullptr;
    }

    std::vector<std::uint32_t> faults_of(const CutMesh& cut) const {
        const Mesh& mesh = cut.mesh;
        const auto changed = indices_where(mesh.triangles.size(), [&](std::uint32_t index) {
            return !is_collapsed(mesh.triangles[index]) &&
                   mesh.triangles[index] != mesh_.triangles[cut.origins[index]];
        });
        std::vector<std::uint32_t> faults = changed;
        std::erase_if(faults, [&](std::uint32_t index) {
            const Facet facet = facet_of(mesh.positions, mesh.triangles[index]);
            const auto is_placed = [&](std::uint32_t vertex) {
                return vertex < points_.size() || added_[vertex - points_.size()].is_found();
            };
            return facet.least_height() > clearance_ &&
                   glm::dot(facet.normal(), points_[cut.owners[index]].normal) >= 0 &&
                   std::ranges::all_of(mesh.triangles[index], is_placed);
        });
        for (const auto& [one, other] :
             ClearanceWatch(mesh, Fans(mesh), clearance_).too_near(changed))
            faults.insert(faults.end(), {one, other});
        return faults;
    }

    /// A triangle whose vertices are all spared stays as it was, so this comes to an end.
    bool spare_around(const std::vector<std::uint32_t>& faults, const CutMesh& cut) {
        for (const std::uint32_t triangle : faults)
            for (const std::uint32_t vertex : mesh_.triangles[cut.origins[triangle]])
                spared_[vertex] = true;
        return !faults.empty();
    }

    Mesh with_normals(Mesh mesh) const {
        mesh.normals = tabulated(mesh.positions.size(), [&](std::size_t vertex) {
            const SurfacePoint& point =
                vertex < points_.size() ? points_[vertex] : added_[vertex - points_.size()];
            return point.is_found() || vertex >= points_.size() ? to_array(glm::vec3(point.normal))
                                                                : mesh_.normals[vertex];
        });
        mesh.on_crease = tabulated(mesh.positions.size(), [&](std::size_t vertex) {
            return std::uint8_t(vertex >= points_.size() && !is_rounded(vertex - points_.size()));
        });
        std::erase_if(mesh.triangles, is_collapsed);
        drop_unused_vertices(mesh);
        mesh.vertex_gap = least_vertex_gap(mesh, clearance_);
        return mesh;
    }

    const Mesh& mesh_;
    const std::vector<SurfacePoint>& points_;
    double step_;
    double clearance_;
    Features features_;
    std::vector<SurfacePoint> added_;
    /// Vertices near which cutting has failed.
    std::vector<bool> spared_;
    Shells shells_;
    std::vector<bool> is_dropped_;
};

} // namespace

Mesh sharpen(Mesh mesh, const FieldProbe& field, const Grid& grid, const ExtractOptions& options,
             const Progress& progress) {
    const Stage stage{progress, "sharpening"};
    stage.reach(0);
    validate_geometry(mesh);
    mesh.attributes.clear();
    drop_unused_vertices(mesh);
    if (!mesh.triangles.empty()) {
        if (mesh.normals.empty())
            mesh.normals = vertex_normals(mesh);
        put_in_order(mesh);
        const TrueSurface surface(field, grid, options);
        std::vector<SurfacePoint> points = surface.along_edges(mesh);
        mesh.positions = tabulated(
            points.size(), [&](std::size_t vertex) { return to_array(points[vertex].position); });
        unblend_planes(mesh, points, surface.step());
        mesh = Sharpener(mesh, points, surface,
                         gap_share_kept * WorldSpace(grid.to_world).vertex_gap())
                   .run(stage.between(0.5, 1));
    }
    mesh.crease_angle = crease_degrees;
    stage.reach(1);
    return mesh;
}

} // namespace isomarch
