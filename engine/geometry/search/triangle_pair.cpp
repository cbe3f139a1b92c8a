#include "engine/geometry/search/triangle_pair.hpp"

#include "engine/geometry/search/predicates.hpp"

#include <array>
#include <utility>

namespace isomarch {
namespace {

using Segment = std::pair<glm::dvec3, glm::dvec3>;

std::array<Segment, 3> sides_of(const Facet& facet) {
    return {{{facet.a, facet.b}, {facet.b, facet.c}, {facet.c, facet.a}}};
}

/// An axis down which the facet is seen with an area.
int facing_axis(const Facet& facet) {
    int axis = 0;
    while (axis < 2 && turn_of(facet, axis) == 0)
        ++axis;
    return axis;
}

/// In one plane, the two are apart if the line of the segment or of a side runs between them.
bool meets_in_plane(const Segment& segment, const Facet& facet) {
    const int axis = facing_axis(facet);
    const auto turn = [&](const Segment& line, const glm::dvec3& point) {
        return turn_of({line.first, line.second, point}, axis);
    };
    const int outward = -turn_of(facet, axis);
    for (const Segment& side : sides_of(facet))
        if (turn(side, segment.first) == outward && turn(side, segment.second) == outward)
            return false;
    return std::abs(turn(segment, facet.a) + turn(segment, facet.b) + turn(segment, facet.c)) < 3;
}

bool meets(const Segment& segment, const Facet& facet) {
    const auto& [from, to] = segment;
    if (const int side = side_of(facet, from); side == side_of(facet, to))
        return side == 0 && meets_in_plane(segment, facet);
    const auto [least, most] =
        std::minmax({side_of({from, to, facet.a}, facet.b), side_of({from, to, facet.b}, facet.c),
                     side_of({from, to, facet.c}, facet.a)});
    return least >= 0 || most <= 0;
}

bool has_side_on(const Facet& sides, const Facet& facet) {
    return std::ranges::any_of(sides_of(sides),
                               [&](const Segment& side) { return meets(side, facet); });
}

/// Whether `gap`, in lengths of `axis`, is over `clearance`.
bool exceeds(double gap, const glm::dvec3& axis, double clearance) {
    return gap > 0 && gap * gap > clearance * clearance * square_length(axis);
}

/// Any axis that parts the two is proof, so it does not matter how roughly one is computed.
bool are_parted_along(const glm::dvec3& axis, const Facet& one, const Facet& other,
                      double clearance) {
    const auto span_of = [&](const Facet& facet) {
        const double a = glm::dot(facet.a - one.a, axis);
        const double b = glm::dot(facet.b - one.a, axis);
        const double c = glm::dot(facet.c - one.a, axis);
        return std::pair(std::min(std::min(a, b), c), std::max(std::max(a, b), c));
    };
    const auto [low, high] = span_of(one);
    const auto [other_low, other_high] = span_of(other);
    return exceeds(std::max(low - other_high, other_low - high), axis, clearance);
}

/// Either may be a segment, with two corners in one place.
bool are_parted(const Facet& one, const Facet& other, double clearance) {
    const auto along = [&](const glm::dvec3& axis) {
        return are_parted_along(axis, one, other, clearance);
    };
    for (const Facet* facet : {&other, &one}) {
        const glm::dvec3 normal = facet->normal();
        if (along(normal))
            return true;
        for (const Facet* sides : {&other, &one})
            for (const auto& [from, to] : sides_of(*sides))
                if (along(glm::cross(normal, to - from)))
                    return true;
    }
    for (const auto& [from, to] : sides_of(one))
        for (const auto& [other_from, other_to] : sides_of(other))
            if (along(glm::cross(to - from, other_to - other_from)) || along(from - other_from))
                return true;
    return false;
}

Facet far_side(const Facet& facet) {
    return {facet.b, facet.c, facet.c};
}

} // namespace

TrianglePair::TrianglePair(const std::vector<Double3>& positions, Triangle one, Triangle other) {
    const auto put_shared_first = [](Triangle& own, const Triangle& theirs) {
        // By the corners that are shared, as bits.
        constexpr std::array<std::array<std::uint8_t, 3>, 8> orders{{{0, 1, 2},
                                                                     {0, 1, 2},
                                                                     {1, 2, 0},
                                                                     {0, 1, 2},
                                                                     {2, 0, 1},
                                                                     {2, 0, 1},
                                                                     {1, 2, 0},
                                                                     {0, 1, 2}}};
        unsigned bits = 0;
        for (int corner = 0; corner < 3; ++corner)
            for (const std::uint32_t vertex : theirs)
                bits |= unsigned(own[corner] == vertex) << corner;
        own = {own[orders[bits][0]], own[orders[bits][1]], own[orders[bits][2]]};
        return int((bits & 1) + (bits >> 1 & 1) + (bits >> 2));
    };
    shared_ = put_shared_first(one, other);
    put_shared_first(other, one);
    if (shared_ == 2)
        other = {one[0], one[1], other[2]};
    one_ = facet_of(positions, one);
    other_ = facet_of(positions, other);
}

bool TrianglePair::meet() const {
    switch (shared_) {
    case 0: return has_side_on(one_, other_) || has_side_on(other_, one_);
    // From the shared vertex through another common point, a line leaves one by its far side.
    case 1: return meets({one_.b, one_.c}, other_) || meets({other_.b, other_.c}, one_);
    case 2:
        return side_of(one_, other_.c) == 0 &&
               turn_of(one_, facing_axis(one_)) == turn_of(other_, facing_axis(one_));
    default: return true;
    }
}

/// Tries the one plane that parts nearly all pairs.
bool TrianglePair::are_plainly_clear(double clearance) const {
    if (shared_ == 0)
        return are_parted_along(one_.a + one_.b + one_.c - other_.a - other_.b - other_.c, one_,
                                other_, clearance);
    const glm::dvec3 b = one_.b - one_.a;
    const glm::dvec3 c = one_.c - one_.a;
    const glm::dvec3 other_b = other_.b - one_.a;
    const glm::dvec3 other_c = other_.c - one_.a;
    if (shared_ == 1) {
        const glm::dvec3 axis = b + c - other_b - other_c;
        return exceeds(std::min(std::min(glm::dot(b, axis), glm::dot(c, axis)),
                                -std::max(glm::dot(other_b, axis), glm::dot(other_c, axis))),
                       axis, clearance);
    }
    const glm::dvec3 normal = glm::cross(b, c);
    const glm::dvec3 other_normal = glm::cross(b, other_c);
    const double lift = std::abs(glm::dot(normal, other_c));
    return shared_ == 2 &&
           (glm::dot(normal, other_normal) < 0 ||
            (exceeds(lift, normal, clearance) && exceeds(lift, other_normal, clearance)));
}

bool TrianglePair::are_clear(double clearance) const {
    if (are_plainly_clear(clearance))
        return true;
    if (shared_ == 0)
        return are_parted(one_, other_, clearance);
    const auto are_clear_by = [&](double gap) {
        return shared_ == 1 ? are_parted(far_side(one_), other_, gap) &&
                                  are_parted(far_side(other_), one_, gap)
                            : are_plainly_clear(gap);
    };
    if (are_clear_by(clearance))
        return true;
    // Rounding in this arithmetic is far below any share of the clearance that it settles for.
    const double height = std::min(one_.least_height(), other_.least_height());
    return height > clearance / 1024 && height < 2 * clearance && are_clear_by(height / 2);
}

} // namespace isomarch
