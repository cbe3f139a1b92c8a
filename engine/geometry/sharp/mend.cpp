#include "engine/geometry/sharp/mend.hpp"

#include "engine/geometry/parallel.hpp"
#include "engine/geometry/simplify/collapse_rules.hpp"

#include <deque>
#include <optional>

namespace isomarch {
namespace {

constexpr double least_stoutness = 0.1;
/// In steps. A triangle of less counts as being this long, and so as a sliver.
constexpr double shortest_side = 0.15;
/// A sliver's flaw is at most 1. That of one which is flat or faces away is this.
constexpr double broken_flaw = 8;
constexpr double flat_stoutness = 0.005;
/// How far, in steps, a vertex may be from the planes of the triangles that it takes over, to mend
/// a sliver and to mend a broken triangle. Only curved faces need any.
constexpr double most_lift_for_sliver = 0.04;
constexpr double most_lift_for_broken = 0.3;
/// What a step of that lift counts as, beside the flaws.
constexpr double flaw_per_lift = 20;

class Mender {
public:
    Mender(CutMesh& cut, const std::vector<SurfacePoint>& points, const std::vector<bool>& spared,
           double step)
        : cut_(cut), mesh_(cut.mesh), points_(points), spared_(spared), step_(step),
          on_border_(border_vertices(mesh_)),
          links_(mesh_, std::vector<std::uint32_t>(mesh_.positions.size())),
          rules_(mesh_, nullptr, 0) {}

    void run() {
        const auto pieces = indices_where(mesh_.triangles.size(), [&](std::uint32_t triangle) {
            return std::ranges::max(mesh_.triangles[triangle]) >= points_.size();
        });
        for (waiting_.assign(pieces.begin(), pieces.end()); !waiting_.empty(); waiting_.pop_front())
            if (const std::uint32_t triangle = waiting_.front();
                !is_collapsed(mesh_.triangles[triangle]))
                mend(triangle);
    }

private:
    const SurfacePoint& plane_of(std::uint32_t triangle) const {
        return points_[cut_.owners[triangle]];
    }

    double flaw_of(const Triangle& corners, std::uint32_t triangle) const {
        if (is_collapsed(corners) || !plane_of(triangle).is_found())
            return 0;
        const Facet facet = facet_of(mesh_.positions, corners);
        const double shortness =
            std::min(facet.square_longest_side() / std::pow(shortest_side * step_, 2), 1.0);
        const double stoutness = signed_stoutness(facet, plane_of(triangle).normal) * shortness;
        return stoutness < flat_stoutness ? broken_flaw
                                          : std::max(1 - stoutness / least_stoutness, 0.0);
    }

    /// How much worse merging `edge.to` into `edge.from` would make the mesh. Empty if it may not.
    std::optional<double> cost_of(const Edge& edge, double most_lift) {
        const auto [kept, gone] = edge;
        if (cut_.features[gone] > cut_.features[kept] || on_border_[gone] ||
            (gone < spared_.size() && spared_[gone]))
            return std::nullopt;
        links_.find_wings(kept, gone, wings_);
        double change = 0;
        double lift = 0;
        for (const Wing& wing : wings_) {
            const std::uint32_t triangle = wing.corner / 3;
            if (wing.end == kept)
                continue;
            change += flaw_of({kept, wing.rim.from, wing.rim.to}, triangle) -
                      flaw_of(mesh_.triangles[triangle], triangle);
            if (const auto& [position, normal] = plane_of(triangle); !wing.on_edge)
                lift = std::max(
                    lift,
                    std::abs(glm::dot(to_glm(mesh_.positions[kept]) - position, normal)) / step_);
        }
        if (lift > most_lift || !rules_.keeps_topology(wings_, on_border_[kept]))
            return std::nullopt;
        return change + flaw_per_lift * lift;
    }

    void mend(std::uint32_t triangle) {
        const Triangle corners = mesh_.triangles[triangle];
        const double flaw = flaw_of(corners, triangle);
        if (flaw == 0)
            return;
        // A broken one goes at any cost, since each collapse leaves fewer vertices to be in the
        // way.
        std::optional<Edge> best;
        double least_cost = flaw == broken_flaw ? HUGE_VAL : 0;
        for (const std::uint32_t kept : corners)
            for (const std::uint32_t gone : corners)
                if (const auto cost =
                        kept == gone
                            ? std::nullopt
                            : cost_of({kept, gone}, flaw == broken_flaw ? most_lift_for_broken
                                                                        : most_lift_for_sliver);
                    cost && *cost < least_cost) {
                    least_cost = *cost;
                    best = {kept, gone};
                }
        if (!best)
            return;
        std::vector<std::uint32_t> moved;
        links_.for_each_corner(best->to,
                               [&](std::uint32_t corner, const Edge&) { moved.push_back(corner); });
        links_.merge(best->from, best->to, moved);
        links_.for_each_corner(
            best->from, [&](std::uint32_t corner, const Edge&) { waiting_.push_back(corner / 3); });
    }

    const CutMesh& cut_;
    Mesh& mesh_;
    const std::vector<SurfacePoint>& points_;
    const std::vector<bool>& spared_;
    double step_;
    std::vector<bool> on_border_;
    Collapsible links_;
    CollapseRules rules_;
    std::vector<Wing> wings_;
    std::deque<std::uint32_t> waiting_;
};

} // namespace

void mend_cuts(CutMesh& cut, const std::vector<SurfacePoint>& points,
               const std::vector<bool>& spared, double step) {
    Mender(cut, points, spared, step).run();
}

} // namespace isomarch
