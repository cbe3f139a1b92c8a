#include "engine/geometry/search/predicates.hpp"

#include <array>
#include <span>

namespace isomarch {
namespace {

/// Two parts of 26 bits each, whose products are exact.
std::array<double, 2> halves_of(double value) {
    const double spread = value * (0x1p27 + 1);
    const double high = spread - (spread - value);
    return {high, value - high};
}

/// What rounding has taken from a product, after Dekker. MinGW's `fma` rounds on the way.
double lost_from_product(double first, double second) {
    const auto [a_high, a_low] = halves_of(first);
    const auto [b_high, b_low] = halves_of(second);
    return a_low * b_low - (first * second - a_high * b_high - a_low * b_high - a_high * b_low);
}

/// A sum without rounding, as doubles whose bits do not overlap, the smallest first. After
/// Shewchuk, "Adaptive Precision Floating-Point Arithmetic" (1997).
class ExactSum {
public:
    void add(double value) {
        std::size_t kept = 0;
        for (const double term : std::span(terms_).first(count_)) {
            const double sum = value + term;
            const double term_as_added = sum - value;
            const double lost = (value - (sum - term_as_added)) + (term - term_as_added);
            if (lost != 0)
                terms_[kept++] = lost;
            value = sum;
        }
        if (value != 0)
            terms_[kept++] = value;
        count_ = kept;
    }

    template <typename... Factors>
    void add(double first, double second, Factors... more) {
        add(first * second, more...);
        add(lost_from_product(first, second), more...);
    }

    /// One component of the facet's normal, times the factors.
    template <typename... Factors>
    void add_normal(const Facet& facet, int axis, Factors... factors) {
        const int u = (axis + 1) % 3;
        const int v = (axis + 2) % 3;
        for (const auto& [from, to] :
             {std::pair(facet.a, facet.b), {facet.b, facet.c}, {facet.c, facet.a}}) {
            add(from[u], to[v], factors...);
            add(-from[v], to[u], factors...);
        }
    }

    int sign() const {
        if (count_ == 0)
            return 0;
        return terms_[count_ - 1] > 0 ? 1 : -1;
    }

private:
    /// `side_of` adds 36 products of three factors, each in four parts.
    std::array<double, 144> terms_{};
    std::size_t count_ = 0;
};

/// Above the share of its terms' magnitudes by which a rounded determinant can be off.
constexpr double determinant_error = 8 * std::numeric_limits<double>::epsilon();

/// For each component of the normal, the sum of the magnitudes of its two products.
glm::dvec3 normal_magnitudes(const Facet& facet) {
    const glm::dvec3 u = glm::abs(facet.b - facet.a);
    const glm::dvec3 v = glm::abs(facet.c - facet.a);
    return {u.y * v.z + u.z * v.y, u.z * v.x + u.x * v.z, u.x * v.y + u.y * v.x};
}

bool is_certain(double rounded, double magnitudes) {
    return std::abs(rounded) >= determinant_error * magnitudes;
}

} // namespace

int side_of(const Facet& facet, const glm::dvec3& point) {
    const glm::dvec3 way = point - facet.a;
    if (const double rounded = glm::dot(facet.normal(), way);
        is_certain(rounded, glm::dot(normal_magnitudes(facet), glm::abs(way))))
        return int(glm::sign(rounded));
    ExactSum sum;
    for (int axis = 0; axis < 3; ++axis) {
        sum.add_normal(facet, axis, point[axis]);
        sum.add_normal(facet, axis, -facet.a[axis]);
    }
    return sum.sign();
}

int turn_of(const Facet& facet, int axis) {
    if (const double rounded = facet.normal()[axis];
        is_certain(rounded, normal_magnitudes(facet)[axis]))
        return int(glm::sign(rounded));
    ExactSum sum;
    sum.add_normal(facet, axis);
    return sum.sign();
}

} // namespace isomarch
