#include "engine/geometry/mesh/crossings.hpp"

#include "engine/geometry/parallel.hpp"

#include <tbb/concurrent_vector.h>
#include <tbb/parallel_sort.h>

#include <algorithm>

namespace isomarch {
namespace {

std::uint32_t cube_number(const glm::ivec3& cube) {
    const glm::uvec3 wrapped = glm::uvec3(cube) & glm::uvec3(0x7ff, 0x7ff, 0x3ff);
    return wrapped.x | wrapped.y << 11 | wrapped.z << 22;
}

bool has_edge_through(const std::vector<Double3>& positions, const Triangle& edges,
                      const Triangle& face) {
    const Facet facet = facet_of(positions, face);
    const glm::dvec3 normal = facet.normal();
    std::array<double, 3> heights{};
    for (int corner = 0; corner < 3; ++corner)
        if (std::ranges::count(face, edges[corner]) == 0)
            heights[corner] = glm::dot(to_glm(positions[edges[corner]]) - facet.a, normal);
    for (int from = 0; from < 3; ++from) {
        const int to = (from + 1) % 3;
        if (heights[from] * heights[to] >= 0)
            continue;
        const glm::dvec3 point =
            glm::mix(to_glm(positions[edges[from]]), to_glm(positions[edges[to]]),
                     heights[from] / (heights[from] - heights[to]));
        const auto is_left_of = [&](const glm::dvec3& start, const glm::dvec3& end) {
            return glm::dot(glm::cross(end - start, point - start), normal) > 0;
        };
        if (is_left_of(facet.a, facet.b) && is_left_of(facet.b, facet.c) &&
            is_left_of(facet.c, facet.a))
            return true;
    }
    return false;
}

} // namespace

bool pierce(const std::vector<Double3>& positions, const Triangle& one, const Triangle& other) {
    const auto is_shared = [&](std::uint32_t vertex) {
        return std::ranges::count(other, vertex) > 0;
    };
    return std::ranges::count_if(one, is_shared) < 2 &&
           (has_edge_through(positions, one, other) || has_edge_through(positions, other, one));
}

template <typename Visit>
void TriangleGrid::for_each_cube(const Box& box, const Visit& visit) const {
    const glm::ivec3 first(glm::floor((box.lower - origin_) * cubes_per_unit_));
    const glm::ivec3 last(glm::floor((box.upper - origin_) * cubes_per_unit_));
    for (int z = first.z; z <= last.z; ++z)
        for (int y = first.y; y <= last.y; ++y)
            for (int x = first.x; x <= last.x; ++x)
                visit(cube_number({x, y, z}));
}

TriangleGrid::TriangleGrid(const Mesh& mesh, double cube_edge)
    : mesh_(mesh), origin_(to_glm(mesh.positions.front())), cubes_per_unit_(1 / cube_edge) {
    for (std::uint32_t triangle = 0; triangle < mesh.triangles.size(); ++triangle)
        for_each_cube(box_of(triangle),
                      [&](std::uint32_t cube) { entries_.emplace_back(cube, triangle); });
    tbb::parallel_sort(entries_);
}

Box TriangleGrid::box_of(std::uint32_t triangle) const {
    Box box;
    box.include(facet_of(mesh_.positions, mesh_.triangles[triangle]));
    return box;
}

std::uint32_t TriangleGrid::cube_at(const glm::dvec3& point) const {
    return cube_number(glm::floor((point - origin_) * cubes_per_unit_));
}

std::vector<std::pair<std::uint32_t, std::uint32_t>> TriangleGrid::crossings() const {
    tbb::concurrent_vector<std::pair<std::uint32_t, std::uint32_t>> found;
    for_each_index(entries_.size(), [&](std::size_t first) {
        const std::uint32_t cube = entries_[first].first;
        if (first > 0 && entries_[first - 1].first == cube)
            return;
        std::vector<Box> boxes;
        for (std::size_t i = first; i < entries_.size() && entries_[i].first == cube; ++i) {
            const std::uint32_t triangle = entries_[i].second;
            const Box box = box_of(triangle);
            for (std::size_t earlier = first; const Box& other : boxes) {
                // A pair is left to the one cube that has the first corner of their common box.
                const Box common = box.clipped(other);
                if (const std::uint32_t partner = entries_[earlier++].second;
                    !common.empty() && cube_at(common.lower) == cube &&
                    pierce(mesh_.positions, mesh_.triangles[triangle], mesh_.triangles[partner]))
                    found.emplace_back(partner, triangle);
            }
            boxes.push_back(box);
        }
    });
    std::vector pairs(found.begin(), found.end());
    std::ranges::sort(pairs);
    return pairs;
}

std::vector<std::uint32_t> TriangleGrid::near(const Box& box) const {
    std::vector<std::uint32_t> triangles;
    for_each_cube(box, [&](std::uint32_t cube) {
        for (const Entry& entry : std::ranges::equal_range(entries_, cube, {}, &Entry::first))
            triangles.push_back(entry.second);
        for (auto [entry, end] = moved_.equal_range(cube); entry != end; ++entry)
            triangles.push_back(entry->second);
    });
    std::ranges::sort(triangles);
    triangles.erase(std::ranges::unique(triangles).begin(), triangles.end());
    std::erase_if(triangles,
                  [&](std::uint32_t triangle) { return box_of(triangle).clipped(box).empty(); });
    return triangles;
}

void TriangleGrid::note_move(std::uint32_t triangle) {
    for_each_cube(box_of(triangle), [&](std::uint32_t cube) { moved_.emplace(cube, triangle); });
}

} // namespace isomarch
