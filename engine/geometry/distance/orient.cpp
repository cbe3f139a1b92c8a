#include "engine/geometry/distance/orient.hpp"

#include "engine/geometry/distance/patches.hpp"
#include "engine/geometry/parallel.hpp"
#include "engine/geometry/search/solid.hpp"

#include <algorithm>
#include <utility>

namespace isomarch {
namespace {

glm::dvec3 middle_of(const std::vector<Facet>& facets) {
    Box box;
    for (const Facet& facet : facets)
        box.include(box_around(facet));
    return (box.lower + box.upper) / 2.0;
}

double volume_from(const glm::dvec3& apex, const Patch& patch) {
    double volume = 0;
    for (const Facet& facet : patch.facets)
        volume += facet.volume_from(apex);
    return volume;
}

bool faces_inward(const Patch& shell) {
    return volume_from(middle_of(shell.facets), shell) < 0;
}

void turn_over(Patch& patch) {
    for (Facet& facet : patch.facets)
        std::swap(facet.b, facet.c);
}

std::vector<Facet> all_facets(const std::vector<Patch>& patches) {
    std::vector<Facet> facets;
    for (const Patch& patch : patches)
        facets.insert(facets.end(), patch.facets.begin(), patch.facets.end());
    return facets;
}

/// Turns a model that is inside out as a whole, and has the patches that say nothing face outward.
void face_outward(std::vector<Patch>& patches) {
    const glm::dvec3 middle = middle_of(all_facets(patches));
    double volume = 0;
    for (Patch& patch : patches) {
        if (patch.is_unsure &&
            (patch.is_shell ? faces_inward(patch) : volume_from(middle, patch) < 0))
            turn_over(patch);
        volume += volume_from(middle, patch);
    }
    for (Patch& patch : patches)
        if (volume < 0 && !patch.is_unsure)
            turn_over(patch);
}

/// Asks for the winding number of some patches, as they are now.
class Probe {
public:
    explicit Probe(const std::vector<Facet>& facets) : solid_(facets) {
        const Box& box = solid_.facets().box();
        spacing_ = glm::distance(box.lower, box.upper) / 100;
    }

    /// Whether `holds` is true of it just within a shell, along the medians of its facets.
    template <typename Predicate>
    bool holds_within(const Patch& shell, const Predicate& holds) const {
        constexpr std::size_t most_probed = 20'000;
        const double depth = faces_inward(shell) ? 1e-5 : -1e-5;
        for (std::size_t i = 0; i < shell.facets.size();
             i += shell.facets.size() / most_probed + 1) {
            const Facet& facet = shell.facets[i];
            const double length = facet.longest_side();
            // A sliver's normal, and what lies behind it, are not to be trusted.
            if (facet.area() <= 1e-3 * length * length)
                continue;
            const glm::dvec3 step = depth * length * glm::normalize(facet.normal());
            const int count = int(std::min(100.0, length / spacing_)) + 1;
            for (const glm::dvec3& corner : {facet.a, facet.b, facet.c})
                for (int point = 0; point < count; ++point)
                    if (!holds(std::lround(solid_.winding_number(
                            glm::mix(corner, facet.centroid(), 0.03 + 1.4 * point / count) +
                            step))))
                        return false;
        }
        return true;
    }

private:
    Solid solid_;
    double spacing_ = 0;
};

template <typename Predicate>
void turn_shells(std::vector<Patch>& patches, const Predicate& is_wrong) {
    for_each_index(patches.size(), [&](std::size_t index) {
        if (Patch& patch = patches[index]; patch.is_shell && is_wrong(patch))
            turn_over(patch);
    });
}

/// An inward shell that sticks out of the rest is a part, and then an outward one that empties it
/// is its cavity.
void turn_inside_out_parts(std::vector<Patch>& patches) {
    const auto is_inward_shell = [](const Patch& patch) {
        return patch.is_shell && faces_inward(patch);
    };
    if (std::ranges::none_of(patches, is_inward_shell))
        return;
    std::vector<Facet> outward;
    for (const Patch& patch : patches)
        if (!is_inward_shell(patch))
            outward.insert(outward.end(), patch.facets.begin(), patch.facets.end());
    if (outward.empty())
        return;
    const Probe rest(outward);
    const Probe all(all_facets(patches));
    turn_shells(patches, [&](const Patch& shell) {
        if (faces_inward(shell))
            return !rest.holds_within(shell, [](long winding) { return winding > 0; });
        return !shell.is_unsure &&
               all.holds_within(shell, [](long winding) { return winding == 0; });
    });
}

/// Where the winding says nothing, a shell within a shell is a cavity.
void turn_unmarked_cavities(std::vector<Patch>& patches) {
    if (std::ranges::count_if(patches, &Patch::is_shell) < 2 ||
        std::ranges::none_of(patches, &Patch::is_unsure))
        return;
    const Probe all(all_facets(patches));
    turn_shells(patches, [&](const Patch& shell) {
        return shell.is_unsure && all.holds_within(shell, [](long winding) {
            return winding > 0 && winding % 2 == 0;
        });
    });
}

} // namespace

std::vector<Facet> oriented_facets(const Mesh& model) {
    std::vector<Patch> patches = patches_of(model);
    face_outward(patches);
    turn_inside_out_parts(patches);
    turn_unmarked_cavities(patches);
    return all_facets(patches);
}

} // namespace isomarch
