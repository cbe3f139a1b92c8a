#include "engine/geometry/distance/orient.hpp"

#include "engine/geometry/distance/patches.hpp"
#include "engine/geometry/mesh/solid.hpp"
#include "engine/geometry/parallel.hpp"

#include <algorithm>
#include <utility>

namespace isomarch {
namespace {

glm::dvec3 middle_of(const std::vector<Facet>& facets) {
    Box box;
    for (const Facet& facet : facets)
        box.include(facet);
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

/// Whether `holds` is true of the model's winding number just within a shell, near every corner.
template <typename Predicate>
bool holds_within(const Patch& shell, const Solid& model, const Predicate& holds) {
    constexpr std::size_t most_probed = 20'000;
    const double depth = faces_inward(shell) ? 1e-5 : -1e-5;
    for (std::size_t i = 0; i < shell.facets.size(); i += shell.facets.size() / most_probed + 1) {
        const Facet& facet = shell.facets[i];
        // A sliver's normal, and what lies behind it, are not to be trusted.
        if (facet.area() <= 1e-3 * facet.longest_side() * facet.longest_side())
            continue;
        const glm::dvec3 step = depth * facet.longest_side() * glm::normalize(facet.normal());
        for (const glm::dvec3& corner : {facet.a, facet.b, facet.c})
            if (!holds(std::lround(
                    model.winding_number(glm::mix(corner, facet.centroid(), 0.03) + step))))
                return false;
    }
    return true;
}

/// Turns the shells that `is_wrong` finds, given the model as it is before.
template <typename Predicate>
void turn_shells(std::vector<Patch>& patches, const Predicate& is_wrong) {
    const Solid model(all_facets(patches));
    for_each_index(patches.size(), [&](std::size_t index) {
        if (Patch& patch = patches[index]; patch.is_shell && is_wrong(patch, model))
            turn_over(patch);
    });
}

/// An inward shell that sticks out of the rest is a part, and then an outward one that empties it
/// is its cavity.
bool is_inside_out(const Patch& shell, const Solid& model) {
    if (shell.is_unsure)
        return false;
    if (faces_inward(shell))
        return !holds_within(shell, model, [](long winding) { return winding >= 0; });
    return holds_within(shell, model, [](long winding) { return winding == 0; });
}

/// Where the winding says nothing, a shell within a shell is a cavity.
bool is_unmarked_cavity(const Patch& shell, const Solid& model) {
    return shell.is_unsure &&
           holds_within(shell, model, [](long winding) { return winding > 0 && winding % 2 == 0; });
}

} // namespace

std::vector<Facet> oriented_facets(const Mesh& model) {
    std::vector<Patch> patches = patches_of(model);
    face_outward(patches);
    const auto is_inward_shell = [](const Patch& patch) {
        return patch.is_shell && faces_inward(patch);
    };
    if (std::ranges::any_of(patches, is_inward_shell))
        turn_shells(patches, is_inside_out);
    if (std::ranges::count_if(patches, &Patch::is_shell) > 1 &&
        std::ranges::any_of(patches, &Patch::is_unsure))
        turn_shells(patches, is_unmarked_cavity);
    return all_facets(patches);
}

} // namespace isomarch
