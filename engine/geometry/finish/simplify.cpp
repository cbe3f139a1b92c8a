#include "engine/geometry/finish/simplify.hpp"

#include "engine/geometry/finish/collapser.hpp"
#include "engine/geometry/finish/quadric.hpp"
#include "engine/geometry/parallel.hpp"

#include <tbb/parallel_sort.h>

#include <tuple>

namespace isomarch {
namespace {

/// Each round takes this share of the edges, the cheapest, and collapses those whose ends no
/// earlier collapse of the round has touched. That is close to always taking the cheapest edge, and
/// several times faster than keeping a heap of them.
constexpr double round_share = 0.15;
constexpr std::size_t tries_per_report = 1 << 16;

struct Candidate {
    double cost = 0;
    std::uint32_t kept = 0;
    std::uint32_t gone = 0;

    bool operator<(const Candidate& other) const {
        return std::tie(cost, kept, gone) < std::tie(other.cost, other.kept, other.gone);
    }
};

class Simplifier {
public:
    Simplifier(Mesh& mesh, Walls* walls, std::size_t target, double min_height,
               const Progress& progress)
        : mesh_(mesh), collapser_(mesh, walls, min_height), origin_(to_glm(mesh.positions.front())),
          quadrics_(mesh.positions.size()), target_(target),
          surplus_(mesh.triangles.size() - target), stage_{progress, "simplifying"} {
        for_each_index(std::uint32_t(quadrics_.size()), [&](std::uint32_t vertex) {
            collapser_.for_each_corner(vertex, [&](std::uint32_t, const Edge& rim) {
                const Facet facet = facet_of(mesh_.positions, {vertex, rim.from, rim.to});
                quadrics_[vertex] += Quadric(facet.a - origin_, facet.normal());
            });
        });
    }

    void run() {
        while (!done() && collapse_round()) {
        }
        collapser_.compact();
        stage_.reach(1);
    }

private:
    bool done() const { return collapser_.triangle_count() <= target_; }
    glm::dvec3 position(std::uint32_t vertex) const { return to_glm(mesh_.positions[vertex]); }

    Quadric merged(const Candidate& edge) const {
        Quadric sum = quadrics_[edge.kept];
        return sum += quadrics_[edge.gone];
    }

    glm::dvec3 best_place(const Candidate& edge, const Quadric& quadric) const {
        return collapser_.on_border(edge.kept) ? position(edge.kept) : quadric.minimum() + origin_;
    }

    std::vector<Candidate> candidates() const {
        std::vector<Candidate> edges;
        edges.reserve(collapser_.triangle_count() * 3 / 2);
        for (const Triangle& triangle : mesh_.triangles)
            for (int corner = 0; corner < 3 && triangle[0] != none; ++corner) {
                // Of an edge's two directions, take the one that keeps a border vertex.
                const std::uint32_t kept = triangle[corner];
                const std::uint32_t gone = triangle[(corner + 1) % 3];
                if (!collapser_.on_border(gone) && (kept < gone || collapser_.on_border(kept)))
                    edges.push_back({0, kept, gone});
            }
        for_each_index(edges.size(), [&](std::size_t index) {
            const Quadric quadric = merged(edges[index]);
            edges[index].cost = quadric.error(best_place(edges[index], quadric) - origin_);
        });
        std::erase_if(edges, [](const Candidate& edge) { return std::isnan(edge.cost); });
        tbb::parallel_sort(edges);
        return edges;
    }

    bool collapse(const Candidate& edge) {
        const Quadric quadric = merged(edge);
        if (!collapser_.collapse(edge.kept, edge.gone, best_place(edge, quadric)))
            return false;
        quadrics_[edge.kept] = quadric;
        return true;
    }

    /// Returns whether any edge collapsed.
    bool collapse_round() {
        const std::vector<Candidate> edges = candidates();
        const std::size_t before = collapser_.triangle_count();
        std::vector<bool> touched(mesh_.positions.size());
        // Refused edges do not count against the share, or they would come to fill it.
        auto allowance = std::size_t(std::ceil(round_share * double(edges.size())));
        for (std::size_t index = 0; index < edges.size() && allowance > 0 && !done(); ++index) {
            if (index % tries_per_report == 0)
                stage_.reach(1 - double(collapser_.triangle_count() - target_) / double(surplus_));
            const Candidate& edge = edges[index];
            if (touched[edge.kept] || touched[edge.gone]) {
                --allowance;
            } else if (collapse(edge)) {
                touched[edge.kept] = touched[edge.gone] = true;
                --allowance;
            }
        }
        return collapser_.triangle_count() < before;
    }

    Mesh& mesh_;
    Collapser collapser_;
    /// Quadrics are taken about a point of the mesh, or survey coordinates would swamp them.
    glm::dvec3 origin_;
    std::vector<Quadric> quadrics_;
    std::size_t target_;
    std::size_t surplus_;
    Stage stage_;
};

} // namespace

void simplify(Mesh& mesh, Walls* walls, std::size_t target, double min_height,
              const Progress& progress) {
    if (mesh.triangles.size() > target)
        Simplifier(mesh, walls, target, min_height, progress).run();
}

} // namespace isomarch
