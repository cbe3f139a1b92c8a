#include "engine/geometry/finish/collapser.hpp"

#include "compute/base/fail.hpp"

namespace isomarch {
namespace {

/// A triangle is a sliver when its least height is below this share of its longest side.
constexpr double sliver = 0.05;
/// The cosine of the furthest that one collapse may turn a triangle.
constexpr double least_agreement = 0.3;
/// Without this, specks would flatten or turn inside out, since any change to them is cheap.
constexpr double least_volume = 0.5;

struct Slivers {
    int count = 0;
    double worst = sliver;

    void add(double stoutness) {
        count += int(stoutness < sliver);
        worst = std::min(worst, stoutness);
    }
};

} // namespace

Collapser::Collapser(Mesh& mesh, double min_height)
    : mesh_(mesh), min_height_(min_height), shells_(find_shells(mesh)),
      volume_left_(shells_.list.size(), 1), triangle_count_(mesh.triangles.size()),
      first_corner_(mesh.positions.size(), none) {
    if (triangle_count_ >= none / 3)
        fail(ErrorCode::too_large, "{} triangles are too many to simplify; the limit is {}",
             triangle_count_, none / 3 - 1);
    next_corner_.resize(3 * triangle_count_);
    for (std::uint32_t corner = 0; corner < next_corner_.size(); ++corner)
        link(corner, mesh.triangles[corner / 3][corner % 3]);
}

void Collapser::link(std::uint32_t corner, std::uint32_t vertex) {
    mesh_.triangles[corner / 3][corner % 3] = vertex;
    next_corner_[corner] = first_corner_[vertex];
    first_corner_[vertex] = corner;
}

Facet Collapser::facet_with(const Edge& rim, const glm::dvec3& apex) const {
    return {apex, to_glm(mesh_.positions[rim.from]), to_glm(mesh_.positions[rim.to])};
}

double Collapser::stoutness(const Facet& facet) const {
    const double side = facet.longest_side();
    return 2 * facet.area() / (side * std::max(side, min_height_ / sliver));
}

/// The link condition (Dey et al., "Topology Preserving Edge Contraction", 1999): the two ends
/// share only the two neighbours beside the edge, and are not part of a tetrahedron.
bool Collapser::keeps_topology(std::uint32_t kept) {
    neighbours_.clear();
    int on_edge = 0;
    for (const Wing& wing : wings_) {
        on_edge += int(wing.on_edge);
        if (wing.end == kept)
            neighbours_.insert(neighbours_.end(), {wing.rim.from, wing.rim.to});
    }
    // The edge's two triangles are each seen from both ends.
    const bool tetrahedron = wings_.size() <= 6 && !on_border(kept);
    if (on_edge != 4 || tetrahedron)
        return false;
    const auto is_shared = [&](const Wing& wing) {
        return wing.end != kept &&
               std::ranges::find(neighbours_, wing.rim.from) != neighbours_.end();
    };
    return std::ranges::count_if(wings_, is_shared) == 2;
}

/// Marching cubes leaves slivers of its own, so those may stay if they get no worse and no more.
bool Collapser::keeps_triangles(const glm::dvec3& target) const {
    Slivers before;
    Slivers after;
    for (const Wing& wing : wings_) {
        const Facet old_facet = facet_with(wing.rim, to_glm(mesh_.positions[wing.end]));
        if (wing.on_edge) {
            if (wing.end == wings_.front().end)
                before.add(stoutness(old_facet));
            continue;
        }
        const Facet new_facet = facet_with(wing.rim, target);
        const bool upright = glm::dot(old_facet.normal(), new_facet.normal()) >
                             least_agreement * 4 * old_facet.area() * new_facet.area();
        if (!upright)
            return false;
        before.add(stoutness(old_facet));
        after.add(stoutness(new_facet));
    }
    return after.count <= before.count && after.worst >= before.worst;
}

double Collapser::volume_change(const glm::dvec3& target) const {
    double change = 0;
    for (const Wing& wing : wings_)
        change -= facet_with(wing.rim, to_glm(mesh_.positions[wing.end])).volume_from(target) *
                  (wing.on_edge ? 0.5 : 1);
    return change;
}

bool Collapser::collapse(std::uint32_t kept, std::uint32_t gone, const glm::dvec3& target) {
    wings_.clear();
    for (const Edge& way : {Edge{kept, gone}, Edge{gone, kept}})
        for_each_corner(way.from, [&](std::uint32_t corner, const Edge& rim) {
            wings_.push_back({corner, way.from, rim, rim.from == way.to || rim.to == way.to});
        });
    if (!keeps_topology(kept) || !keeps_triangles(target))
        return false;

    const std::uint32_t shell_number = shells_.of_vertex[kept];
    if (const Shell& shell = shells_.list[shell_number]; shell.closed) {
        const double left = volume_left_[shell_number] + volume_change(target) / shell.volume;
        if (left < least_volume)
            return false;
        volume_left_[shell_number] = left;
    }

    mesh_.positions[kept] = to_array(target);
    first_corner_[kept] = first_corner_[gone] = none;
    for (const Wing& wing : wings_) {
        if (wing.on_edge)
            mesh_.triangles[wing.corner / 3][0] = none;
        else
            link(wing.corner, kept);
    }
    triangle_count_ -= 2;
    return true;
}

void Collapser::compact() {
    std::erase_if(mesh_.triangles, [](const Triangle& triangle) { return triangle[0] == none; });
    drop_unused_vertices(mesh_);
}

} // namespace isomarch
