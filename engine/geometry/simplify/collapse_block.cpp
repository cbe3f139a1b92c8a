#include "engine/geometry/simplify/collapse_block.hpp"

#include "engine/geometry/simplify/collapse_rules.hpp"

#include <bit>
#include <optional>

namespace isomarch {
namespace {

/// An edge that is refused is tried again at twice the cost, since its surroundings may change.
constexpr int levels_per_refusal = 4;
/// What counts as a sliver at each try. Thin triangles tilt on a curved surface, so they come last.
constexpr std::array slivers{0.12, 0.05, 0.05};
/// Collapses that were undone would be made again, so they cost more each time, and then cease.
constexpr int levels_per_fault = 8;
constexpr int most_faults = 3;

struct Candidate {
    std::uint32_t kept;
    std::uint32_t gone;
    /// The length of the history when it was priced. A later step at either end outdates it.
    std::uint32_t priced_at;
    std::uint32_t refusals;
};

class BlockCollapser {
public:
    BlockCollapser(Pass& pass, std::uint32_t block, History& history)
        : pass_(pass), history_(history), mesh_(pass.mesh.mesh()),
          rules_(mesh_, pass.walls, pass.limits.min_height),
          cost_unit_(std::pow(pass.limits.edge, -4)), queues_(cost_levels) {
        shares_.reserve(pass.budgets.size());
        for (const VolumeBudget& budget : pass.budgets)
            shares_.emplace_back(budget, pass.mesh, block);
        for (const std::uint32_t vertex : pass.mesh.blocks()[block])
            pass.mesh.for_each_corner(vertex, [&](std::uint32_t, const Edge& rim) {
                if (vertex < rim.from)
                    offer(vertex, rim.from);
            });
    }

    void run(std::size_t most_steps) {
        history_.reserve(most_steps);
        for (; level_ < cost_levels; ++level_) {
            // NOLINTNEXTLINE(modernize-loop-convert): the queue grows while it is read.
            for (std::size_t index = 0; index < queues_[level_].size(); ++index) {
                if (history_.steps().size() >= most_steps)
                    return;
                try_edge(queues_[level_][index]);
            }
            queues_[level_] = std::vector<Candidate>();
        }
    }

private:
    struct Merge {
        glm::dvec3 target;
        double cost;
    };

    Merge merge_of(std::uint32_t kept, std::uint32_t gone) const {
        Quadric quadric = pass_.records[kept].quadric;
        quadric += pass_.records[gone].quadric;
        if (pass_.records[kept].on_border) {
            const glm::dvec3 position = to_glm(mesh_.positions[kept]);
            return {position, quadric.error(position - pass_.origin)};
        }
        const auto [place, error] = quadric.minimum();
        return {place + pass_.origin, error};
    }

    /// A quadric's pull towards its points would draw a corner in, a little at each merge.
    glm::dvec3 target_of(const Candidate& edge) const {
        constexpr double snap_share = 0.02;
        const glm::dvec3 target = merge_of(edge.kept, edge.gone).target;
        const std::array ends{to_glm(mesh_.positions[edge.kept]),
                              to_glm(mesh_.positions[edge.gone])};
        for (const glm::dvec3& end : ends)
            if (square_length(end - target) <
                snap_share * snap_share * square_length(ends[1] - ends[0]))
                return end;
        return target;
    }

    void enqueue(int level, const Candidate& edge) {
        queues_[std::clamp(level, level_, cost_levels - 1)].push_back(edge);
    }

    void offer(std::uint32_t kept, std::uint32_t gone) {
        if (!pass_.mesh.is_free(gone))
            return;
        if (pass_.records[gone].on_border)
            std::swap(kept, gone);
        const int faults = std::min(pass_.records[kept].faults, pass_.records[gone].faults);
        const auto cost = float(merge_of(kept, gone).cost * cost_unit_);
        if (pass_.records[gone].on_border || faults >= most_faults || std::isnan(cost))
            return;
        // A float's exponent and two bits more.
        const int level = std::max(std::bit_cast<int>(cost), 0) >> 21;
        enqueue(level + faults * levels_per_fault,
                {kept, gone, std::uint32_t(history_.steps().size()), 0});
    }

    bool is_allowed(const glm::dvec3& target, double sliver) {
        const auto is_within = [&](VolumeBudget::Share& share) {
            return share.allows(wings_, rules_.losses());
        };
        const bool is_on_border = pass_.records[wings_.front().end].on_border;
        if (const auto& is_within_piece = pass_.goal.is_within_piece;
            is_within_piece && (is_on_border || !is_within_piece(target)))
            return false;
        return rules_.keeps_topology(wings_, is_on_border) &&
               rules_.keeps_triangles(wings_, target, sliver) &&
               std::ranges::all_of(shares_, is_within);
    }

    /// Where a tolerance watches over the shape, the last try may settle for one of the ends.
    std::optional<glm::dvec3> allowed_target(const Candidate& edge) {
        const double sliver = slivers[edge.refusals];
        if (const glm::dvec3 best = target_of(edge); is_allowed(best, sliver))
            return best;
        if (pass_.guard && edge.refusals + 1 == slivers.size() &&
            !pass_.records[edge.kept].on_border)
            for (const std::uint32_t end : {edge.kept, edge.gone})
                if (is_allowed(to_glm(mesh_.positions[end]), sliver))
                    return to_glm(mesh_.positions[end]);
        return std::nullopt;
    }

    void try_edge(Candidate edge) {
        if (std::max(pass_.last_step[edge.kept], pass_.last_step[edge.gone]) > edge.priced_at)
            return;
        pass_.mesh.find_wings(edge.kept, edge.gone, wings_);
        const std::optional<glm::dvec3> target = allowed_target(edge);
        if (!target) {
            if (++edge.refusals < slivers.size())
                enqueue(level_ + levels_per_refusal, edge);
            return;
        }
        if (pass_.guard && !pass_.guard->follow_collapse(wings_, *target))
            return;
        for (VolumeBudget::Share& share : shares_)
            share.spend();
        history_.collapse(wings_, *target, level_);
        for (const Wing& wing : wings_)
            if (!wing.on_edge)
                offer(edge.kept, wing.rim.from);
    }

    Pass& pass_;
    History& history_;
    const Mesh& mesh_;
    CollapseRules rules_;
    std::vector<VolumeBudget::Share> shares_;
    /// Brings costs within the range of floats, whatever the mesh's unit.
    double cost_unit_;
    /// One for each level. That is close to always taking the cheapest edge, and needs no heap.
    std::vector<std::vector<Candidate>> queues_;
    int level_ = 0;
    std::vector<Wing> wings_;
};

} // namespace

void collapse_block(Pass& pass, std::uint32_t block, double share_kept, History& history) {
    const auto vertices = double(pass.mesh.blocks()[block].size());
    BlockCollapser(pass, block, history).run(std::size_t(std::ceil((1 - share_kept) * vertices)));
}

} // namespace isomarch
