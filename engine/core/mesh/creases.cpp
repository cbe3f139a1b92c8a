#include <isomarch/mesh.hpp>

#include "compute/base/fail.hpp"
#include "engine/core/math.hpp"
#include "engine/core/validate.hpp"

#include <glm/geometric.hpp>
#include <glm/trigonometric.hpp>

#include <algorithm>
#include <numeric>
#include <span>

namespace isomarch {
namespace {

class CreaseSplitter {
public:
    explicit CreaseSplitter(const Mesh& mesh)
        : whole_(mesh), split_(mesh), least_agreement_(std::cos(glm::radians(mesh.crease_angle))) {
        split_.crease_angle = split_.vertex_gap = 0;
        split_.on_crease.clear();
    }

    /// Corner 3t + k is corner k of triangle t.
    void split_at(std::uint32_t vertex, std::span<const std::size_t> corners) {
        sides_.clear();
        for (const std::size_t corner : corners) {
            Side side = side_of(corner);
            for (Side& earlier : sides_)
                if (agree(earlier.normal, side.normal) && earlier.group != side.group)
                    regroup(std::max(earlier.group, side.group),
                            std::min(earlier.group, side.group), side);
            sides_.push_back(side);
        }
        if (std::ranges::count(sides_, 0U, &Side::group) == std::ssize(sides_))
            return;
        for (std::size_t group = 0; group < sides_.size(); ++group) {
            if (sides_[group].group != group)
                continue;
            const std::uint32_t own = group == 0 ? vertex : copy_of(vertex);
            glm::dvec3 sum(0);
            for (const Side& side : sides_)
                if (side.group == group) {
                    sum += side.weight * side.normal;
                    split_.triangles[side.corner / 3][side.corner % 3] = own;
                }
            if (glm::length(sum) > 0)
                split_.normals[own] = to_array(glm::vec3(glm::normalize(sum)));
        }
    }

    Mesh take() { return std::move(split_); }

private:
    struct Side {
        std::size_t corner;
        glm::dvec3 normal;
        double weight;
        /// The place of the first side that it is shaded with.
        std::size_t group;
    };

    bool agree(const glm::dvec3& one, const glm::dvec3& other) const {
        return glm::dot(one, other) >= least_agreement_;
    }

    Side side_of(std::size_t corner) const {
        const auto vertex = [&](int ahead) {
            return whole_.triangles[corner / 3][(corner + ahead) % 3];
        };
        const auto normal_at = [&](int ahead) {
            return glm::dvec3(to_glm(whole_.normals[vertex(ahead)]));
        };
        const glm::dvec3 u =
            to_glm(whole_.positions[vertex(1)]) - to_glm(whole_.positions[vertex(0)]);
        const glm::dvec3 v =
            to_glm(whole_.positions[vertex(2)]) - to_glm(whole_.positions[vertex(0)]);
        const glm::dvec3 normal = glm::cross(u, v);
        const double area = glm::length(normal);
        // A sliver's plane can stand at any angle to a smooth surface.
        constexpr double sliver = 0.05;
        const bool is_sliver =
            area < sliver * std::max({dot(u, u), dot(v, v), dot(u - v, u - v)}) ||
            area < std::pow(16 * whole_.vertex_gap, 2);
        const bool is_smooth =
            agree(normal_at(0), normal_at(1)) && agree(normal_at(0), normal_at(2));
        return {corner, area == 0 || (is_sliver && is_smooth) ? normal_at(0) : normal / area,
                std::atan2(area, glm::dot(u, v)), sides_.size()};
    }

    void regroup(std::size_t from, std::size_t to, Side& latest) {
        latest.group = to;
        for (Side& side : sides_)
            side.group = side.group == from ? to : side.group;
    }

    std::uint32_t copy_of(std::uint32_t vertex) {
        split_.positions.push_back(whole_.positions[vertex]);
        split_.normals.push_back(whole_.normals[vertex]);
        for (MeshAttribute& attribute : split_.attributes)
            for (std::size_t width = attribute.components, i = 0; i < width; ++i)
                attribute.values.push_back(attribute.values[vertex * width + i]);
        return std::uint32_t(split_.positions.size() - 1);
    }

    const Mesh& whole_;
    Mesh split_;
    double least_agreement_;
    std::vector<Side> sides_;
};

} // namespace

Mesh split_creases(const Mesh& mesh) {
    validate_indices(mesh);
    validate_attributes(mesh);
    if (mesh.normals.size() != mesh.positions.size())
        fail(ErrorCode::invalid_argument, "to split creases, each vertex needs a normal");
    if (!(mesh.crease_angle > 0))
        return mesh;

    std::vector<std::size_t> starts(mesh.positions.size() + 1);
    for (const Triangle& triangle : mesh.triangles)
        for (const std::uint32_t vertex : triangle)
            ++starts[vertex];
    std::partial_sum(starts.begin(), starts.end(), starts.begin());
    std::vector<std::size_t> corners(starts.back());
    for (std::size_t corner = 0; corner < corners.size(); ++corner)
        corners[--starts[mesh.triangles[corner / 3][corner % 3]]] = corner;

    CreaseSplitter splitter(mesh);
    for (std::uint32_t vertex = 0; vertex < mesh.positions.size(); ++vertex)
        if (vertex >= mesh.on_crease.size() || mesh.on_crease[vertex] != 0)
            splitter.split_at(vertex, std::span(corners).subspan(
                                          starts[vertex], starts[vertex + 1] - starts[vertex]));
    return splitter.take();
}

} // namespace isomarch
