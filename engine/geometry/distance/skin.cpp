#include "engine/geometry/distance/skin.hpp"

#include "compute/base/case_table.hpp"

#include <utility>

namespace isomarch {
namespace {

struct Crossing {
    glm::dvec3 point;
    bool over_hole = false;
};

/// Where the winding number, which is smooth here, passes 1/2, or else where the solid's box ends.
glm::dvec3 cross_hole(const Solid& solid, glm::dvec3 outer, glm::dvec3 inner) {
    constexpr int halvings = 2;
    const Box& box = solid.facets().box();
    outer = glm::clamp(outer, box.lower, box.upper);
    double at_outer = solid.insideness(outer);
    if (at_outer > 0)
        return outer;
    double at_inner = solid.insideness(inner);
    for (int halving = 0; halving < halvings; ++halving) {
        const glm::dvec3 middle = (outer + inner) / 2.0;
        const double at_middle = solid.insideness(middle);
        (at_middle > 0 ? inner : outer) = middle;
        (at_middle > 0 ? at_inner : at_outer) = at_middle;
    }
    return at_inner > 0 ? glm::mix(outer, inner, at_outer / (at_outer - at_inner)) : inner;
}

Crossing enter(const Solid& solid, const glm::dvec3& outer, const glm::dvec3& inner) {
    const std::vector<double> hits = solid.facets().hits(outer, inner);
    if (hits.empty())
        return {cross_hole(solid, outer, inner), true};
    std::size_t entry = 0;
    while (entry + 1 < hits.size() &&
           !solid.contains(glm::mix(outer, inner, (hits[entry] + hits[entry + 1]) / 2)))
        ++entry;
    return {glm::mix(outer, inner, hits[entry])};
}

/// The crossings of the grid edges that start in one slice.
class Slice {
public:
    Slice() = default;

    Slice(const Solid& solid, const SampleGrid<bool>& inside, int z) {
        const glm::ivec3 size = inside.size();
        for (glm::ivec3 from(0, 0, z); from.y < size.y; ++from.y)
            for (from.x = 0; from.x < size.x; ++from.x) {
                add<0>(solid, inside, from);
                add<1>(solid, inside, from);
                add<2>(solid, inside, from);
            }
    }

    const Crossing& crossing(const glm::ivec3& from, int axis) const {
        return crossings_[std::ranges::lower_bound(keys_, key(from, axis)) - keys_.begin()];
    }

private:
    static std::uint64_t key(const glm::ivec3& from, int axis) {
        return (std::uint64_t(from.y) << 31 | std::uint64_t(from.x)) << 2 | std::uint64_t(axis);
    }

    template <int Axis>
    void add(const Solid& solid, const SampleGrid<bool>& inside, const glm::ivec3& from) {
        const glm::ivec3 to = from + corner_offset(1 << Axis);
        if (to[Axis] == inside.size()[Axis] || inside[from] == inside[to])
            return;
        keys_.push_back(key(from, Axis));
        crossings_.push_back(enter(solid, world_position(inside.grid(), inside[to] ? from : to),
                                   world_position(inside.grid(), inside[to] ? to : from)));
    }

    std::vector<std::uint64_t> keys_;
    std::vector<Crossing> crossings_;
};

int case_of(const SampleGrid<bool>& inside, const glm::ivec3& cell) {
    int bits = 0;
    for (int corner = 0; corner < 8; ++corner)
        bits |= int(inside[cell + corner_offset(corner)]) << corner;
    return bits;
}

} // namespace

Skin skin_of(const Solid& solid, const SampleGrid<bool>& inside, const Stage& stage) {
    const glm::ivec3 size = inside.size();
    std::vector<Slice> slices(size.z);
    for_each_index(size.z, stage, [&](int z) { slices[z] = Slice(solid, inside, z); });

    const CaseTable& table = case_table();
    std::vector<Facet> whole;
    std::vector<Facet> patches;
    const auto march = [&](const glm::ivec3& cell) {
        const auto crossing = [&](int edge) -> const Crossing& {
            const glm::ivec3 from = cell + corner_offset(edge_start(edge));
            return slices[from.z].crossing(from, edge_axis(edge));
        };
        const CellCase& cell_case = table[case_of(inside, cell)];
        for (const auto& edges : std::span(cell_case.triangles).first(cell_case.triangle_count)) {
            const Crossing& a = crossing(edges[0]);
            const Crossing& b = crossing(edges[1]);
            const Crossing& c = crossing(edges[2]);
            whole.push_back({a.point, b.point, c.point});
            if (a.over_hole || b.over_hole || c.over_hole)
                patches.push_back(whole.back());
        }
    };
    for (int z = 0; z + 1 < size.z; ++z)
        for (int y = 0; y + 1 < size.y; ++y)
            for (int x = 0; x + 1 < size.x; ++x)
                march({x, y, z});
    return {Bvh(whole), Bvh(patches)};
}

} // namespace isomarch
