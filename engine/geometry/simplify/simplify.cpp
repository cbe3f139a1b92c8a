#include "engine/geometry/simplify/simplify.hpp"

#include "compute/base/fail.hpp"
#include "engine/geometry/measure/deviation.hpp"
#include "engine/geometry/mesh/shells.hpp"
#include "engine/geometry/parallel.hpp"
#include "engine/geometry/simplify/collapse_block.hpp"
#include "engine/geometry/simplify/division.hpp"
#include "engine/geometry/simplify/undo_harm.hpp"

#include <optional>

// Each pass divides the mesh into blocks, in a new way. All collapse their edges at once, further
// than is needed. Then the dearest collapses are undone, and after them those that did harm.

namespace isomarch {
namespace {

/// Without a limit, specks would flatten or turn inside out, since any change to them is cheap.
constexpr double most_shell_drift = 0.5;
/// The share of its volume that a part may lose or gain, until that is restored.
constexpr double most_part_drift = 0.1;
/// Of one pass over several blocks. Beyond it they would give up their shape while the seams stay
/// fine.
constexpr std::size_t most_reduction = 12;
/// A pass that takes all it can and removes less than this share of the triangles is the last.
constexpr double least_gain = 0.005;

/// Undoes the dearest steps, until they remove `wanted` triangles or only just more. Returns false
/// if all together remove fewer.
bool keep_cheapest(std::vector<History>& histories, std::size_t wanted) {
    std::vector<std::size_t> removed(cost_levels);
    for (const History& history : histories)
        for (const History::Step& step : history.steps())
            removed[step.level] += step.triangles_removed;
    int level = 0;
    for (; level < cost_levels && removed[level] < wanted; ++level)
        wanted -= removed[level];
    if (level == cost_levels)
        return false;

    std::vector<std::size_t> lengths;
    for (const History& history : histories) {
        const auto& steps = history.steps();
        auto step = std::ranges::lower_bound(steps, level, {}, &History::Step::level);
        for (; step != steps.end() && step->level == level && wanted > 0; ++step)
            wanted -= std::min<std::size_t>(wanted, step->triangles_removed);
        lengths.push_back(step - steps.begin());
    }
    for_each_index(histories.size(), [&](std::size_t block) {
        while (histories[block].steps().size() > lengths[block])
            histories[block].pop();
    });
    return true;
}

class Simplifier {
public:
    Simplifier(Mesh& mesh, Walls* walls, const SimplifyGoal& goal, const Limits& limits)
        : mesh_(mesh), walls_(walls), goal_(goal), limits_(limits),
          origin_(to_glm(mesh.positions.front())) {
        const Shells shells = find_shells(mesh);
        shells_ = closed_shells_as_parts(mesh, shells);
        // What looks like a border of walls is where three parts meet.
        first_borders_ = walls ? std::vector<bool>(mesh.positions.size()) : shells.on_border;
        budgets_.emplace_back(mesh, shells_, most_shell_drift);
        if (walls)
            budgets_.emplace_back(mesh, *walls, most_part_drift);
        if (goal.tolerance > 0)
            guard_.emplace(mesh, goal.tolerance);
    }

    double run(const Stage& stage) {
        double progress = 0;
        for (int number = 0; mesh_.triangles.size() > goal_.triangles; ++number) {
            const double next = progress + 0.6 * (1 - progress);
            const bool may_go_on = run_pass(number, stage.between(progress, next));
            progress = next;
            if (!may_go_on)
                break;
        }
        const double floor =
            std::max(std::min(goal_.tolerance, limits_.edge) / 1024, least_limit(mesh_));
        const double deviation = guard_ ? guard_->deviation(floor) : 0;
        stage.reach(1);
        return deviation;
    }

private:
    std::vector<VertexRecord> first_records(const Collapsible& mesh,
                                            const Division& division) const {
        return tabulated(mesh_.positions.size(), [&](std::size_t vertex) {
            VertexRecord record{{}, first_borders_[division.old_vertices[vertex]]};
            mesh.for_each_corner(std::uint32_t(vertex), [&](std::uint32_t corner, const Edge&) {
                const Facet facet = facet_of(mesh_.positions, mesh_.triangles[corner / 3]);
                record.quadric +=
                    Quadric(to_glm(mesh_.positions[vertex]) - origin_, facet.normal());
            });
            return record;
        });
    }

    /// Between blocks nothing collapses. To remove the whole surplus now would take too much from
    /// the rest.
    std::size_t wanted_of(const Collapsible& mesh, std::size_t aim) const {
        const std::size_t surplus = mesh_.triangles.size() - aim;
        if (surplus < aim / 32)
            return surplus;
        double free_share = 0;
        for (const auto& block : mesh.blocks())
            free_share += double(block.size()) / double(records_.size());
        return std::size_t(std::ceil(double(surplus) * free_share * free_share));
    }

    /// Returns whether another might remove more.
    bool run_pass(int number, const Stage& stage) {
        const std::size_t before = mesh_.triangles.size();
        const Division division = divide(mesh_, number);
        take_sides(division.old_triangles);
        for (VolumeBudget& budget : budgets_)
            budget.renew(mesh_);
        if (guard_)
            guard_->start_pass();
        Pass pass{Collapsible(mesh_, division.blocks),
                  walls_,
                  goal_,
                  limits_,
                  origin_,
                  records_,
                  budgets_,
                  guard_ ? &*guard_ : nullptr};
        records_ = number == 0 ? first_records(pass.mesh, division)
                               : gathered(records_, division.old_vertices);

        const std::size_t aim =
            std::max(goal_.triangles, pass.mesh.blocks().size() > 1 ? before / most_reduction : 0);
        // A flat block should give more than its share, so each offers more.
        const double share_kept = std::pow(double(aim) / double(before), 3 * eagerness_);
        std::vector<History> histories(pass.mesh.blocks().size(), History(pass));
        for_each_index(std::uint32_t(histories.size()), stage, [&](std::uint32_t block) {
            collapse_block(pass, block, share_kept, histories[block]);
        });
        const std::size_t wanted = wanted_of(pass.mesh, aim);
        const bool had_enough = keep_cheapest(histories, wanted);
        undo_harm(pass, histories);
        for_each_index(histories.size(),
                       [&](std::size_t block) { histories[block].merge_attributes(); });
        compact();

        if (had_enough)
            return true;
        eagerness_ *= 4;
        const std::size_t gain = before - mesh_.triangles.size();
        return share_kept > 0.01 || double(gain) > least_gain * double(before);
    }

    void compact() {
        const std::vector<std::uint32_t> left =
            indices_where(mesh_.triangles.size(), [&](std::uint32_t triangle) {
                return !is_collapsed(mesh_.triangles[triangle]);
            });
        mesh_.triangles = gathered(mesh_.triangles, left);
        take_sides(left);
        drop_unused_vertices(mesh_)(records_);
    }

    void take_sides(const std::vector<std::uint32_t>& triangles) {
        for (Walls* const parts : {&shells_, walls_})
            if (parts != nullptr)
                parts->sides = gathered(parts->sides, triangles);
    }

    Mesh& mesh_;
    Walls* walls_;
    const SimplifyGoal& goal_;
    const Limits& limits_;
    glm::dvec3 origin_;
    Walls shells_;
    std::vector<bool> first_borders_;
    std::vector<VertexRecord> records_;
    std::vector<VolumeBudget> budgets_;
    std::optional<ToleranceGuard> guard_;
    /// Grows when the blocks offer too little, as when few of them have anything left to offer.
    double eagerness_ = 1;
};

} // namespace

double simplify(Mesh& mesh, Walls* walls, const SimplifyGoal& goal, const Limits& limits,
                const Progress& progress) {
    if (mesh.triangles.size() <= goal.triangles ||
        (goal.tolerance > 0 && goal.tolerance < least_limit(mesh)))
        return 0;
    if (mesh.triangles.size() >= none / 3)
        fail(ErrorCode::too_large, "{} triangles are too many to simplify; the limit is {}",
             mesh.triangles.size(), none / 3 - 1);
    return Simplifier(mesh, walls, goal, limits).run({progress, "simplifying"});
}

} // namespace isomarch
