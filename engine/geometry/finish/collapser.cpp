#include "engine/geometry/finish/collapser.hpp"

#include "compute/base/fail.hpp"

#include <utility>

namespace isomarch {
namespace {

/// A triangle is a sliver when its least height is below this share of its longest side.
constexpr double sliver = 0.05;
/// The cosine of the furthest that one collapse may turn a triangle.
constexpr double least_agreement = 0.3;
/// Without this, specks would flatten or turn inside out, since any change to them is cheap.
constexpr double least_volume = 0.5;
/// The share of its volume that a part may lose or gain, until that is restored.
constexpr double most_drift = 0.1;

struct Slivers {
    int count = 0;
    double worst = sliver;

    void add(double stoutness) {
        count += int(stoutness < sliver);
        worst = std::min(worst, stoutness);
    }
};

} // namespace

Collapser::Collapser(Mesh& mesh, Walls* walls, double min_height)
    : mesh_(mesh), walls_(walls), min_height_(min_height), shells_(find_shells(mesh)),
      volume_left_(shells_.list.size(), 1), triangle_count_(mesh.triangles.size()),
      first_corner_(mesh.positions.size(), none) {
    if (triangle_count_ >= none / 3)
        fail(ErrorCode::too_large, "{} triangles are too many to simplify; the limit is {}",
             triangle_count_, none / 3 - 1);
    next_corner_.resize(3 * triangle_count_);
    for (std::uint32_t corner = 0; corner < next_corner_.size(); ++corner)
        link(corner, mesh.triangles[corner / 3][corner % 3]);
    if (walls) {
        shells_.on_border.assign(mesh.positions.size(), false); // Those are junctions.
        part_volumes_ = part_volumes(mesh, *walls);
        parts_left_.assign(walls->part_count, 1);
    }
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
bool Collapser::keeps_topology(const std::vector<Wing>& wings, std::uint32_t kept) {
    neighbours_.clear();
    int on_edge = 0;
    for (const Wing& wing : wings) {
        on_edge += int(wing.on_edge);
        if (wing.end == kept)
            neighbours_.insert(neighbours_.end(), {wing.rim.from, wing.rim.to});
    }
    // The edge's two triangles are each seen from both ends.
    const bool tetrahedron = wings.size() <= 6 && !on_border(kept);
    if (on_edge != 4 || tetrahedron)
        return false;
    const auto is_shared = [&](const Wing& wing) {
        return wing.end != kept &&
               std::ranges::find(neighbours_, wing.rim.from) != neighbours_.end();
    };
    return std::ranges::count_if(wings, is_shared) == 2;
}

/// Parts that the edge does not belong to may be at one end only, or they would come to touch.
bool Collapser::keeps_parts(std::uint32_t kept, const glm::dvec3& target) {
    touched_parts_.clear();
    for (const Wing& wing : wings_)
        for (const std::uint32_t part : {sides_of(wing).inside, sides_of(wing).outside})
            if (std::ranges::count(touched_parts_, part,
                                   &std::pair<std::uint32_t, double>::first) == 0)
                touched_parts_.emplace_back(part, parts_left_[part]);

    std::uint32_t end_with_more = none;
    for (auto& [part, left] : touched_parts_) {
        part_wings_.clear();
        for (const Wing& wing : wings_)
            if (sides_of(wing).inside == part)
                part_wings_.push_back(wing);
            else if (sides_of(wing).outside == part)
                part_wings_.emplace_back(wing).rim = {wing.rim.to, wing.rim.from};

        const std::uint32_t end = part_wings_.front().end;
        if (std::ranges::any_of(part_wings_, &Wing::on_edge)) {
            if (!keeps_topology(part_wings_, kept))
                return false;
        } else if (const std::uint32_t earlier = std::exchange(end_with_more, end);
                   part_wings_.back().end != end || (earlier != none && earlier != end)) {
            return false;
        }
        if (part != background)
            left += volume_change(part_wings_, target) / part_volumes_[part];
        if (std::abs(left - 1) > most_drift)
            return false;
    }
    return keeps_walls_apart(kept);
}

/// Whether the ends share no neighbour but those beside the edge, even in walls of different parts.
bool Collapser::keeps_walls_apart(std::uint32_t kept) const {
    const auto is_at_kept = [&](std::uint32_t vertex, bool beside_edge) {
        return std::ranges::any_of(wings_, [&](const Wing& wing) {
            return wing.end == kept && wing.on_edge == beside_edge &&
                   (wing.rim.from == vertex || wing.rim.to == vertex);
        });
    };
    for (const Wing& wing : wings_)
        for (const std::uint32_t vertex : {wing.rim.from, wing.rim.to})
            if (wing.end != kept && is_at_kept(vertex, false) && !is_at_kept(vertex, true))
                return false;
    return true;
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

double Collapser::volume_change(const std::vector<Wing>& wings, const glm::dvec3& target) const {
    double change = 0;
    for (const Wing& wing : wings)
        change -= facet_with(wing.rim, to_glm(mesh_.positions[wing.end])).volume_from(target) *
                  (wing.on_edge ? 0.5 : 1);
    return change;
}

void Collapser::merge_attributes(std::uint32_t kept, std::uint32_t gone, const glm::dvec3& target) {
    const glm::dvec3 start = to_glm(mesh_.positions[kept]);
    const glm::dvec3 edge = to_glm(mesh_.positions[gone]) - start;
    const auto along = float(glm::dot(target - start, edge) / square_length(edge));
    for (MeshAttribute& attribute : mesh_.attributes)
        for (std::size_t width = attribute.components, i = 0; i < width; ++i) {
            float& own = attribute.values[kept * width + i];
            const float other = attribute.values[gone * width + i];
            if (attribute.blends && std::isfinite(own + other + along))
                own = std::lerp(own, other, std::clamp(along, 0.0F, 1.0F));
            else if (along > 0.5F)
                own = other;
        }
}

bool Collapser::collapse(std::uint32_t kept, std::uint32_t gone, const glm::dvec3& target) {
    wings_.clear();
    for (const Edge& way : {Edge{kept, gone}, Edge{gone, kept}})
        for_each_corner(way.from, [&](std::uint32_t corner, const Edge& rim) {
            wings_.push_back({corner, way.from, rim, rim.from == way.to || rim.to == way.to});
        });
    if (!(walls_ ? keeps_parts(kept, target) : keeps_topology(wings_, kept)) ||
        !keeps_triangles(target))
        return false;

    const std::uint32_t shell_number = shells_.of_vertex[kept];
    if (const Shell& shell = shells_.list[shell_number]; shell.closed) {
        const double left =
            volume_left_[shell_number] + volume_change(wings_, target) / shell.volume;
        if (left < least_volume)
            return false;
        volume_left_[shell_number] = left;
    }

    for (const auto& [part, left] : touched_parts_)
        parts_left_[part] = left;
    merge_attributes(kept, gone, target);
    mesh_.positions[kept] = to_array(target);
    first_corner_[kept] = first_corner_[gone] = none;
    for (const Wing& wing : wings_) {
        if (wing.on_edge)
            mesh_.triangles[wing.corner / 3][0] = none;
        else
            link(wing.corner, kept);
    }
    triangle_count_ -= std::ranges::count_if(wings_, &Wing::on_edge) / 2;
    return true;
}

void Collapser::compact() {
    const auto is_gone = [](const Triangle& triangle) { return triangle[0] == none; };
    if (walls_) {
        for (std::size_t index = 0; index < mesh_.triangles.size(); ++index)
            if (is_gone(mesh_.triangles[index]))
                walls_->sides[index] = {};
        tidy_walls(mesh_, *walls_);
    } else {
        std::erase_if(mesh_.triangles, is_gone);
        drop_unused_vertices(mesh_);
    }
}

} // namespace isomarch
