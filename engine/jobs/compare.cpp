#include "engine/jobs/compare.hpp"

#include <algorithm>
#include <iterator>
#include <tuple>

namespace isomarch::jobs {
namespace {

/// Both meshes' triangles, in numbers that equal vertices share.
std::array<std::vector<Triangle>, 2> renumber_alike(const std::array<const Mesh*, 2>& meshes) {
    struct Entry {
        Double3 position;
        Float3 normal;
        std::uint32_t* number;

        auto value() const { return std::tie(position, normal); }
    };
    std::array<std::vector<std::uint32_t>, 2> numbers;
    std::vector<Entry> entries;
    for (const int side : {0, 1}) {
        const Mesh& mesh = *meshes[side];
        numbers[side].resize(mesh.positions.size());
        for (std::size_t i = 0; i < mesh.positions.size(); ++i)
            entries.push_back({mesh.positions[i], mesh.normals[i], &numbers[side][i]});
    }
    std::ranges::sort(entries, {}, &Entry::value);
    for (std::size_t i = 1; i < entries.size(); ++i)
        *entries[i].number =
            *entries[i - 1].number + std::uint32_t(entries[i].value() != entries[i - 1].value());

    std::array triangles{meshes[0]->triangles, meshes[1]->triangles};
    for (const int side : {0, 1}) {
        for (Triangle& triangle : triangles[side]) {
            for (std::uint32_t& vertex : triangle)
                vertex = numbers[side][vertex];
            std::ranges::rotate(triangle, std::ranges::min_element(triangle));
        }
        std::ranges::sort(triangles[side]);
    }
    return triangles;
}

} // namespace

MeshDifference compare_triangles(const Mesh& first, const Mesh& second) {
    const auto [ours, theirs] = renumber_alike({&first, &second});
    std::vector<Triangle> shared;
    std::ranges::set_intersection(ours, theirs, std::back_inserter(shared));
    return {ours.size() - shared.size(), theirs.size() - shared.size()};
}

} // namespace isomarch::jobs
