#pragma once

#include "engine/geometry/mesh/shapes.hpp"

#include <cstdint>

namespace isomarch {

/// A box rounded to a lattice, with the three coordinates of a corner in one word. That tests them
/// all in one subtraction.
struct CoarseBox {
    static constexpr int bits = 20;
    /// A bit above each coordinate, which a subtraction clears if it has to borrow.
    static constexpr std::uint64_t guards =
        1ULL << bits | 1ULL << (2 * bits + 1) | 1ULL << (3 * bits + 2);

    std::uint64_t lower;
    /// With the guards set.
    std::uint64_t upper;

    /// True of any two whose exact boxes meet.
    bool meets(const CoarseBox& box) const {
        return ((upper - box.lower) & (box.upper - lower) & guards) == guards;
    }
};

class Lattice {
public:
    /// What lies beyond `extent` is rounded to its faces.
    explicit Lattice(const Box& extent)
        : origin_(extent.lower), steps_per_unit_(last / extent.longest_side()) {}

    CoarseBox rounded(const Box& box) const {
        return {packed(box.lower), packed(box.upper) | CoarseBox::guards};
    }

private:
    static constexpr double last = (1 << CoarseBox::bits) - 1;

    std::uint64_t packed(const glm::dvec3& point) const {
        const auto steps = [&](int axis) {
            const double place = (point[axis] - origin_[axis]) * steps_per_unit_;
            return std::uint64_t(int(std::min(place > 0 ? place : 0, last)));
        };
        return steps(0) | steps(1) << (CoarseBox::bits + 1) | steps(2) << (2 * CoarseBox::bits + 2);
    }

    glm::dvec3 origin_;
    double steps_per_unit_;
};

} // namespace isomarch
