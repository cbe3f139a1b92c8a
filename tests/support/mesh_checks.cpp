#include "tests/support/mesh_checks.hpp"

#include "engine/core/math.hpp"

#include <fmt/ranges.h>
#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/matrix.hpp>

#include <algorithm>
#include <map>
#include <set>

namespace isomarch::test {
namespace {

/// Twice the middle of the grid edge that a vertex is on.
using EdgeName = Int3;

struct NamedMesh {
    std::map<EdgeName, std::pair<glm::dvec3, glm::vec3>> vertices;
    std::vector<std::array<EdgeName, 3>> triangles;
};

NamedMesh by_edge(const Mesh& mesh, const Affine& to_world) {
    const glm::dmat4 to_grid = glm::inverse(to_glm(to_world));
    NamedMesh named;
    std::vector<EdgeName> names;
    for (std::size_t i = 0; i < mesh.positions.size(); ++i) {
        const glm::dvec3 exact(to_grid * glm::dvec4(to_glm(mesh.positions[i]), 1));
        const glm::dvec3 p = glm::round(exact * 0x1p16) / 0x1p16;
        names.push_back(to_array(glm::ivec3(glm::floor(p) + glm::ceil(p))));
        named.vertices[names.back()] = {p, to_glm(mesh.normals.at(i))};
    }
    for (const auto& [a, b, c] : mesh.triangles) {
        std::array triangle{names.at(a), names.at(b), names.at(c)};
        std::ranges::rotate(triangle, std::ranges::min_element(triangle));
        named.triangles.push_back(triangle);
    }
    std::ranges::sort(named.triangles);
    return named;
}

} // namespace

std::string difference(const Mesh& found, const Mesh& expected, const Affine& to_world,
                       Tolerance tolerance) {
    if (found.positions.size() != expected.positions.size() ||
        found.triangles.size() != expected.triangles.size())
        return fmt::format("{} vertices and {} triangles, not {} and {}", found.positions.size(),
                           found.triangles.size(), expected.positions.size(),
                           expected.triangles.size());
    const NamedMesh ours = by_edge(found, to_world);
    const NamedMesh theirs = by_edge(expected, to_world);
    for (const auto& [edge, vertex] : theirs.vertices) {
        const auto twin = ours.vertices.find(edge);
        const Double3 place = to_array(vertex.first);
        if (twin == ours.vertices.end())
            return fmt::format("no vertex near {}", place);
        if (!(glm::distance(twin->second.first, vertex.first) <= tolerance.position))
            return fmt::format("vertex at {}, not {}", to_array(twin->second.first), place);
        if (!(glm::distance(twin->second.second, vertex.second) <= tolerance.normal))
            return fmt::format("normal {} at {}, not {}", to_array(twin->second.second), place,
                               to_array(vertex.second));
    }
    return ours.triangles == theirs.triangles ? "" : "the triangles differ";
}

std::string defect(const Mesh& mesh, bool must_be_closed) {
    if (std::set(mesh.positions.begin(), mesh.positions.end()).size() != mesh.positions.size())
        return "two vertices coincide";
    for (const Float3& normal : mesh.normals)
        if (!(std::abs(glm::length(to_glm(normal)) - 1) < 1e-4))
            return fmt::format("the normal {} is not of unit length", normal);

    // Around each vertex, where each triangle leads from one neighbour to the next.
    std::vector<std::map<std::uint32_t, std::uint32_t>> fans(mesh.positions.size());
    for (const Triangle& triangle : mesh.triangles) {
        const auto corner = [&](int i) { return to_glm(mesh.positions.at(triangle[i])); };
        if (glm::cross(corner(1) - corner(0), corner(2) - corner(0)) == glm::dvec3(0))
            return "a triangle has no area";
        for (int i = 0; i < 3; ++i)
            if (!fans[triangle[i]].emplace(triangle[(i + 1) % 3], triangle[(i + 2) % 3]).second)
                return "an edge is used twice in one direction";
    }
    for (std::uint32_t vertex = 0; vertex < fans.size(); ++vertex) {
        auto fan = fans[vertex];
        if (fan.empty())
            return "a vertex is unused";
        const auto opening = std::ranges::find_if(
            fan, [&](const auto& step) { return !fans[step.first].contains(vertex); });
        if (opening != fan.end() && must_be_closed)
            return fmt::format("the mesh is open at {}", mesh.positions[vertex]);
        for (auto step = fan.extract(opening == fan.end() ? fan.begin() : opening); step;)
            step = fan.extract(step.mapped());
        if (!fan.empty())
            return fmt::format("two sheets touch at {}", mesh.positions[vertex]);
    }
    return {};
}

Mesh join(const std::vector<Mesh>& parts) {
    Mesh whole;
    std::map<std::pair<Double3, Float3>, std::uint32_t> numbers;
    for (const Mesh& part : parts)
        for (Triangle triangle : part.triangles) {
            for (std::uint32_t& vertex : triangle) {
                const auto [known, is_new] = numbers.try_emplace(
                    {part.positions[vertex], part.normals[vertex]}, std::uint32_t(numbers.size()));
                if (is_new) {
                    whole.positions.push_back(part.positions[vertex]);
                    whole.normals.push_back(part.normals[vertex]);
                }
                vertex = known->second;
            }
            whole.triangles.push_back(triangle);
        }
    return whole;
}

} // namespace isomarch::test
