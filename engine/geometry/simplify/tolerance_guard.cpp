#include "engine/geometry/simplify/tolerance_guard.hpp"

#include "engine/core/distinct.hpp"
#include "engine/geometry/measure/deviation.hpp"
#include "engine/geometry/parallel.hpp"

#include <atomic>
#include <utility>

namespace isomarch {
namespace {

/// Between the witnesses the distance can be a little greater, and undoing costs more than this.
constexpr double witness_share = 0.95;

} // namespace

ToleranceGuard::ToleranceGuard(const Mesh& mesh, double tolerance)
    : mesh_(mesh), tolerance_(tolerance), first_(facets_of(mesh)), witnesses_(mesh.positions),
      next_witness_(witnesses_.size()) {}

void ToleranceGuard::start_pass() {
    tested_ = facets_of(mesh_);
    at_pass_start_ = std::make_unique<Bvh>(tested_);
    const Bvh& now = *at_pass_start_;
    const auto hosts = tabulated_with<const Facet*>(witnesses_.size(), [&](std::size_t witness,
                                                                           const Facet*& host) {
        host = now.any_within(to_glm(witnesses_[witness]), (1 + finest_patch) * tolerance_, host);
        return host != nullptr ? now.number_of(*host) : none;
    });
    first_witness_.assign(tested_.size(), none);
    for (std::uint32_t witness = 0; witness < hosts.size(); ++witness)
        if (hosts[witness] != none)
            next_witness_[witness] = std::exchange(first_witness_[hosts[witness]], witness);
}

bool ToleranceGuard::follow_collapse(std::span<const Wing> wings, const glm::dvec3& target) {
    const double reach = witness_share * tolerance_;
    thread_local std::vector<std::pair<Facet, std::uint32_t>> fan;
    thread_local std::vector<std::pair<std::uint32_t, std::uint32_t>> new_hosts;
    fan.clear();
    new_hosts.clear();
    for (const Wing& wing : wings)
        if (!wing.on_edge)
            fan.emplace_back(Facet{target, to_glm(mesh_.positions[wing.rim.from]),
                                   to_glm(mesh_.positions[wing.rim.to])},
                             wing.corner / 3);

    std::size_t host = 0;
    const auto finds_host = [&](const glm::dvec3& point) {
        for (std::size_t tries = 0; tries < fan.size(); ++tries, host = (host + 1) % fan.size())
            if (is_within(fan[host].first, point, reach))
                return true;
        return false;
    };
    for (const Wing& wing : wings) {
        if (wing.on_edge && wing.end != wings.front().end)
            continue;
        for (std::uint32_t witness = first_witness_[wing.corner / 3]; witness != none;
             witness = next_witness_[witness]) {
            if (!finds_host(to_glm(witnesses_[witness])))
                return false;
            new_hosts.emplace_back(witness, fan[host].second);
        }
    }
    const Facet* near = nullptr;
    const auto is_near_first = [&](const glm::dvec3& point) {
        return (near = first_.any_within(point, reach, near)) != nullptr;
    };
    const auto has_near_spoke = [&](const std::pair<Facet, std::uint32_t>& blade) {
        return std::ranges::all_of(std::array{0.25, 0.5, 0.75}, [&](double share) {
            return is_near_first(glm::mix(blade.first.a, blade.first.b, share));
        });
    };
    if (!is_near_first(target) || !std::ranges::all_of(fan, has_near_spoke))
        return false;

    for (const Wing& wing : wings)
        first_witness_[wing.corner / 3] = none;
    for (const auto& [witness, triangle] : new_hosts)
        next_witness_[witness] = std::exchange(first_witness_[triangle], witness);
    return true;
}

/// By their places in the tree: those that the triangles, as last tested, may have covered.
std::vector<std::uint32_t>
ToleranceGuard::first_facets_near(std::span<const std::uint32_t> triangles) const {
    const std::span facets = first_.facets(0);
    std::vector<std::atomic_flag> is_near(facets.size());
    for (const std::uint32_t place : uncovered_)
        is_near[place].test_and_set();
    for_each_index(triangles.size(), [&](std::size_t index) {
        const Box reach = box_around(tested_[triangles[index]]).grown(tolerance_);
        first_.walk([&](std::size_t node) { return first_.box(node).meets(reach); },
                    [&](const Facet& facet) {
                        if (auto& flag = is_near[&facet - facets.data()];
                            !flag.test() && box_around(facet).meets(reach))
                            flag.test_and_set();
                    });
    });
    return indices_where(facets.size(), [&](std::uint32_t place) { return is_near[place].test(); });
}

/// The nearest of those that may have covered the point when the pass started. If there is none,
/// the point is as near as it was then.
std::uint32_t
ToleranceGuard::changed_triangle_near(const glm::dvec3& point,
                                      const std::function<bool(std::uint32_t)>& has_changed) const {
    const Bvh& start = *at_pass_start_;
    std::pair nearest{std::pow((1 + finest_patch) * tolerance_, 2), none};
    start.walk(
        [&](std::size_t node) { return start.box(node).square_distance(point) <= nearest.first; },
        [&](const Facet& facet) {
            if (has_changed(start.number_of(facet)))
                nearest = std::min(nearest, {square_length(nearest_point(facet, point) - point),
                                             start.number_of(facet)});
        });
    return nearest.second;
}

std::vector<std::uint32_t>
ToleranceGuard::find_strays(const std::function<bool(std::uint32_t)>& has_changed) {
    const auto facet_now = [&](std::uint32_t triangle) {
        return is_collapsed(mesh_.triangles[triangle])
                   ? Facet{}
                   : facet_of(mesh_.positions, mesh_.triangles[triangle]);
    };
    const std::vector<std::uint32_t> untested =
        indices_where(tested_.size(), [&](std::uint32_t triangle) {
            return tested_[triangle] != facet_now(triangle);
        });
    const std::vector<std::uint32_t> suspects = first_facets_near(untested);
    std::vector<std::uint32_t> strays = tabulated(untested.size(), [&](std::size_t index) {
        const std::uint32_t triangle = untested[index];
        tested_[triangle] = facet_now(triangle);
        const Facet* hint = nullptr;
        const bool is_near = !has_changed(triangle) || is_collapsed(mesh_.triangles[triangle]) ||
                             strays_of(tested_[triangle], first_, tolerance_, hint).empty();
        return is_near ? none : triangle;
    });

    const Bvh now(facets_of(mesh_));
    const auto culprits =
        tabulated_with<const Facet*>(suspects.size(), [&](std::size_t index, const Facet*& hint) {
            for (const Stray& stray :
                 strays_of(first_.facets(0)[suspects[index]], now, tolerance_, hint))
                if (const std::uint32_t culprit = changed_triangle_near(stray.point, has_changed);
                    culprit != none)
                    return culprit;
            return none;
        });
    uncovered_.clear();
    for (std::size_t index = 0; index < suspects.size(); ++index)
        if (culprits[index] != none) {
            uncovered_.push_back(suspects[index]);
            strays.push_back(culprits[index]);
        }
    std::erase(strays, none);
    return distinct(std::move(strays));
}

double ToleranceGuard::deviation(double floor) const {
    return deviation_between(first_, Bvh(facets_of(mesh_)), floor, tolerance_);
}

} // namespace isomarch
