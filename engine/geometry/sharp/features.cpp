#include "engine/geometry/sharp/features.hpp"

#include "engine/geometry/mesh/fans.hpp"
#include "engine/geometry/mesh/quadric.hpp"
#include "engine/geometry/parallel.hpp"

namespace isomarch {
namespace {

/// The cosine of 25 degrees. Normals that agree more are those of one face.
constexpr double most_agreement = 0.906;
/// In steps. The tip of a cube can be nearly this far from the nearest sample inside it.
constexpr double furthest_feature = 4;
/// A vertex is on an edge if it is within so many steps of a neighbour's plane, and yet their
/// normals are over 10 degrees apart.
constexpr double most_agreement_in_plane = 0.985;
constexpr double on_edge = 0.03;
/// Three normals that span less volume than this meet in a line rather than a point.
constexpr double least_spread = 0.05;

/// Of the places where the planes meet, the one that is nearest to the points.
glm::dvec3 meeting_of(const std::vector<SurfacePoint>& points) {
    const glm::dvec3 origin = points.front().position;
    Quadric sum;
    for (const auto& [position, normal] : points)
        sum += Quadric(position - origin, normal);
    return origin + sum.minimum().first;
}

/// Whether the two lie on an arc of one face, to which their chord makes equal angles.
bool are_on_one_arc(const SurfacePoint& one, const SurfacePoint& other) {
    const glm::dvec3 chord = other.position - one.position;
    return glm::dot(one.normal, other.normal) > most_agreement &&
           std::abs(glm::dot(chord, one.normal + other.normal)) <
               0.25 * glm::length(chord) * glm::distance(one.normal, other.normal);
}

} // namespace

double signed_stoutness(const Facet& facet, const glm::dvec3& normal) {
    const double square = facet.square_longest_side();
    return square > 0 ? glm::dot(facet.normal(), normal) / square : 0;
}

void unblend_planes(const Mesh& mesh, std::vector<SurfacePoint>& points, double step) {
    const Fans fans(mesh);
    const auto height_over = [&](std::uint32_t plane, std::uint32_t vertex) {
        return glm::dot(points[vertex].position - points[plane].position, points[plane].normal);
    };
    const auto is_on_plane = [&](std::uint32_t plane, std::uint32_t vertex) {
        return points[plane].is_found() && std::abs(height_over(plane, vertex)) < on_edge * step;
    };
    const auto agreement = [&](std::uint32_t one, std::uint32_t other) {
        return glm::dot(points[one].normal, points[other].normal);
    };
    const auto suspects = indices_where(points.size(), [&](std::uint32_t vertex) {
        return std::ranges::any_of(fans.neighbours(vertex), [&](std::uint32_t other) {
            return is_on_plane(other, vertex) && agreement(vertex, other) < most_agreement_in_plane;
        });
    });
    for (const std::uint32_t vertex : suspects) {
        std::uint32_t lender = vertex;
        for (const std::uint32_t other : fans.neighbours(vertex))
            if (is_on_plane(other, vertex) && !std::ranges::binary_search(suspects, other) &&
                (lender == vertex ||
                 std::abs(height_over(other, vertex)) < std::abs(height_over(lender, vertex))))
                lender = other;
        points[vertex] = {points[vertex].position -
                              height_over(lender, vertex) * points[lender].normal,
                          points[lender].normal};
    }
}

Features::Features(const Mesh& mesh, const std::vector<SurfacePoint>& points,
                   const TrueSurface& surface)
    : mesh_(mesh), points_(points) {
    const std::vector<bool> on_border = border_vertices(mesh);
    const auto is_crossing = [&](std::uint32_t from, std::uint32_t to) {
        return glm::dot(points[from].normal, points[to].normal) < most_agreement &&
               points[from].is_found() && points[to].is_found() &&
               !(on_border[from] && on_border[to]);
    };
    const auto is_near = [&](const glm::dvec3& position, std::uint32_t vertex) {
        return glm::distance(position, points[vertex].position) < furthest_feature * surface.step();
    };
    const auto add = [&](const glm::dvec3& position, Feature feature, const Triangle& sources) {
        positions_.push_back(position);
        sources_.push_back(sources);
        features_.push_back(feature);
        return std::uint32_t(points.size() + positions_.size() - 1);
    };
    std::map<std::pair<std::uint32_t, std::uint32_t>, std::uint32_t> known;
    const auto cut_side = [&](std::uint32_t from, std::uint32_t to) {
        if (!is_crossing(from, to))
            return none;
        const auto [entry, is_new] = known.try_emplace(std::minmax(from, to), none);
        if (const glm::dvec3 place = meeting_of({points[from], points[to]});
            is_new && is_near(place, from))
            entry->second = add(place, Feature::edge, {from, to, none});
        return entry->second;
    };

    for (const std::uint32_t index :
         indices_where(mesh.triangles.size(), [&](std::uint32_t triangle) {
             const auto [a, b, c] = mesh.triangles[triangle];
             return is_crossing(a, b) || is_crossing(b, c) || is_crossing(c, a);
         })) {
        const auto [a, b, c] = mesh.triangles[index];
        Cuts& cuts = cuts_[index] = {{cut_side(a, b), cut_side(b, c), cut_side(c, a)}, none};
        if (std::ranges::count(cuts.on_sides, none) > 0)
            continue;
        const glm::dvec3 corner = meeting_of({points[a], points[b], points[c]});
        const double spread =
            glm::dot(points[a].normal, glm::cross(points[b].normal, points[c].normal));
        glm::dvec3 middle(0);
        for (const std::uint32_t vertex : cuts.on_sides)
            middle += positions_[vertex - points.size()] / 3.0;
        cuts.within = std::abs(spread) > least_spread && is_near(corner, a)
                          ? add(corner, Feature::corner, {a, b, c})
                          : add(middle, Feature::edge, {none, none, none});
    }
    refine(surface);
}

// A curved face leaves its tangent plane with the square of the distance, so planes are taken
// nearer.
void Features::refine(const TrueSurface& surface) {
    constexpr double way_back = 0.4;
    std::vector<glm::dvec3> starts;
    for (std::size_t index = 0; index < positions_.size(); ++index)
        for (const std::uint32_t source : sources_[index])
            if (source != none)
                starts.push_back(glm::mix(positions_[index], points_[source].position, way_back));
    const std::vector<SurfacePoint> nearer = surface.near(starts);

    auto next = nearer.begin();
    std::vector<SurfacePoint> planes;
    for (std::size_t index = 0; index < positions_.size(); ++index) {
        planes.clear();
        for (const std::uint32_t source : sources_[index])
            if (source != none)
                planes.push_back(are_on_one_arc(points_[source], *next++) ? next[-1]
                                                                          : points_[source]);
        if (!planes.empty())
            if (const glm::dvec3 better = meeting_of(planes);
                glm::distance(better, positions_[index]) < surface.step())
                positions_[index] = better;
    }
}

void Features::add_pieces(std::uint32_t origin, const Cuts& cuts, CutMesh& cut) const {
    // Each piece starts at its owner.
    const auto add = [&](const Triangle& piece) {
        cut.mesh.triangles.push_back(piece);
        cut.origins.push_back(origin);
        cut.owners.push_back(piece[0]);
    };
    const auto whole_sides = std::ranges::count(cuts.on_sides, none);
    if (whole_sides == 3) {
        add(mesh_.triangles[origin]);
        return;
    }
    for (int first = 0; first < 3; ++first) {
        const auto from_first = [&](const Triangle& three) {
            return Triangle{three[first], three[(first + 1) % 3], three[(first + 2) % 3]};
        };
        const auto [a, b, c] = from_first(mesh_.triangles[origin]);
        const auto [ab, bc, ca] = from_first(cuts.on_sides);
        if (whole_sides == 0) {
            add({a, ab, cuts.within});
            add({a, cuts.within, ca});
        } else if (whole_sides == 2 && ab != none) {
            add({a, ab, c});
            add({b, c, ab});
        } else if (whole_sides == 1 && bc == none) {
            add({a, ab, ca});
            using Halves = std::array<Triangle, 2>;
            const auto worse_half = [&](const Halves& halves) {
                const auto stoutness = [&](const Triangle& half) {
                    return signed_stoutness(facet_of(cut.mesh.positions, half),
                                            points_[half[0]].normal);
                };
                return std::min(stoutness(halves[0]), stoutness(halves[1]));
            };
            std::ranges::for_each(std::ranges::max({Halves{{{b, c, ab}, {c, ca, ab}}},
                                                    Halves{{{b, c, ca}, {b, ca, ab}}}},
                                                   {}, worse_half),
                                  add);
        }
    }
}

CutMesh Features::cut(const std::vector<bool>& spared) const {
    CutMesh cut{{mesh_.positions}, std::vector(points_.size(), Feature::face), {}, {}};
    for (const glm::dvec3& position : positions_)
        cut.mesh.positions.push_back(to_array(position));
    cut.features.insert(cut.features.end(), features_.begin(), features_.end());

    auto next = cuts_.begin();
    for (std::uint32_t index = 0; index < mesh_.triangles.size(); ++index) {
        Cuts cuts{{none, none, none}, none};
        if (next != cuts_.end() && next->first == index)
            cuts = next++->second;
        for (int corner = 0; corner < 3; ++corner)
            if (spared[mesh_.triangles[index][corner]])
                cuts.on_sides[corner] = cuts.on_sides[(corner + 2) % 3] = none;
        add_pieces(index, cuts, cut);
    }
    return cut;
}

} // namespace isomarch
