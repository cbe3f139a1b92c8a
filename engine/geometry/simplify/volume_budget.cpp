#include "engine/geometry/simplify/volume_budget.hpp"

#include <algorithm>
#include <cmath>

namespace isomarch {

VolumeBudget::VolumeBudget(const Mesh& mesh, const Walls& parts, double most_drift)
    : parts_(parts), most_drift_(most_drift), first_volumes_(part_sizes(mesh, parts).volumes) {}

void VolumeBudget::renew(const Mesh& mesh) {
    const PartSizes now = part_sizes(mesh, parts_);
    limits_per_corner_.resize(parts_.part_count);
    for (std::uint32_t part = 1; part < parts_.part_count; ++part) {
        const double first = first_volumes_[part];
        const double left = most_drift_ * std::abs(first) - std::abs(now.volumes[part] - first);
        limits_per_corner_[part] = std::max(left, 0.0) / (3.0 * now.triangles[part]);
    }
}

VolumeBudget::Share::Share(const VolumeBudget& budget, const Collapsible& mesh, std::uint32_t block)
    : budget_(budget) {
    for (const std::uint32_t vertex : mesh.blocks()[block])
        mesh.for_each_corner(vertex, [&](std::uint32_t corner, const Edge&) {
            const auto [inside, outside] = budget.parts_.sides[corner / 3];
            for (const std::uint32_t part : {inside, outside})
                if (part != background)
                    account_of(part).limit += budget.limits_per_corner_[part];
        });
}

VolumeBudget::Share::Account& VolumeBudget::Share::account_of(std::uint32_t part) {
    if (last_used_.first != part)
        last_used_ = {part, &accounts_[part]};
    return *last_used_.second;
}

bool VolumeBudget::Share::allows(std::span<const Wing> wings, std::span<const double> losses) {
    asked_.clear();
    const auto ask = [&](std::uint32_t part, double loss) {
        if (part == background)
            return;
        Account* const account = &account_of(part);
        const auto found = std::ranges::find(asked_, account, &std::pair<Account*, double>::first);
        (found == asked_.end() ? asked_.emplace_back(account, account->spent) : *found).second +=
            loss;
    };
    for (std::size_t index = 0; index < wings.size(); ++index) {
        const auto [inside, outside] = budget_.parts_.sides[wings[index].corner / 3];
        ask(inside, losses[index]);
        ask(outside, -losses[index]);
    }
    return std::ranges::all_of(
        asked_, [](const auto& asked) { return std::abs(asked.second) <= asked.first->limit; });
}

void VolumeBudget::Share::spend() {
    for (const auto& [account, total] : asked_)
        account->spent = total;
}

} // namespace isomarch
