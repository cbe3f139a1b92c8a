#pragma once

#include "engine/geometry/mesh/walls.hpp"
#include "engine/geometry/simplify/collapsible.hpp"

#include <unordered_map>

namespace isomarch {

/// Keeps the volume of each of a mesh's parts within a share of what it was at first.
class VolumeBudget {
public:
    /// Refers to `parts`.
    VolumeBudget(const Mesh& mesh, const Walls& parts, double most_drift);

    /// Shares out what is left among the corners of the mesh as it now is.
    void renew(const Mesh& mesh);

    /// One block's share, which it spends with no regard to the others.
    class Share {
    public:
        Share(const VolumeBudget& budget, const Collapsible& mesh, std::uint32_t block);

        /// `losses` has the volume that each wing cuts off behind it.
        bool allows(std::span<const Wing> wings, std::span<const double> losses);
        /// Spends what was last allowed.
        void spend();

    private:
        struct Account {
            double limit = 0;
            double spent = 0;
        };

        Account& account_of(std::uint32_t part);

        const VolumeBudget& budget_;
        std::unordered_map<std::uint32_t, Account> accounts_;
        std::pair<std::uint32_t, Account*> last_used_{none, nullptr};
        std::vector<std::pair<Account*, double>> asked_;
    };

private:
    const Walls& parts_;
    double most_drift_;
    std::vector<double> first_volumes_;
    std::vector<double> limits_per_corner_;
};

} // namespace isomarch
