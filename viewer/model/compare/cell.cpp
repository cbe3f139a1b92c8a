#include "viewer/model/compare/cell.hpp"

#include "compute/base/fail.hpp"
#include "engine/core/math.hpp"
#include "engine/geometry/search/bvh.hpp"

#include <glm/matrix.hpp>

#include <algorithm>
#include <bit>
#include <map>

namespace isomarch::viewer {
namespace {

using Edges = std::array<std::uint8_t, 3>;

Facet facet_in(const GridMesh& mesh, const Triangle& triangle) {
    const auto corner = [&](int index) { return to_glm(mesh.vertices[triangle[index]].position); };
    return {corner(0), corner(1), corner(2)};
}

/// No triangle lies in a cell's face, so its middle is within its own cell.
Int3 cell_of(const Facet& facet) {
    return to_array(glm::ivec3(glm::floor(facet.centroid())));
}

/// A vertex is never on an end of its edge, so just one coordinate is a fraction.
std::uint8_t edge_under(const glm::vec3& in_cell) {
    int axis = 0;
    while (axis < 2 && glm::fract(in_cell[axis]) == 0)
        ++axis;
    return std::uint8_t(4 * axis + int(in_cell[(axis + 1) % 3]) + 2 * int(in_cell[(axis + 2) % 3]));
}

Edges least_first(Edges edges) {
    std::ranges::rotate(edges, std::ranges::min_element(edges));
    return edges;
}

/// The places of a cell's output, by the edges that it lies on.
struct Output {
    std::map<int, std::uint32_t> vertices;
    std::map<Edges, std::uint32_t> triangles;
};

Output output_of(const GridMesh& mesh, const Int3& origin, bool is_mirrored) {
    Output output;
    for (std::uint32_t place = 0; place < mesh.triangles.size(); ++place) {
        const Triangle& triangle = mesh.triangles[place];
        if (cell_of(facet_in(mesh, triangle)) != origin)
            continue;
        Edges edges{};
        for (int corner = 0; corner < 3; ++corner) {
            const glm::vec3 position = to_glm(mesh.vertices[triangle[corner]].position);
            edges[corner] = edge_under(position - glm::vec3(to_glm(origin)));
            output.vertices[edges[corner]] = triangle[corner];
        }
        if (is_mirrored)
            std::ranges::reverse(edges);
        output.triangles[least_first(edges)] = place;
    }
    return output;
}

std::span<const Edges> triangles_of(const CellCase& entry) {
    return std::span(entry.triangles).first(entry.triangle_count);
}

/// The winding tells a case from its opposite, which crosses the same edges.
int case_of(const Output& output) {
    const auto gives_output = [&](const CellCase& entry) {
        return entry.triangle_count == std::ssize(output.triangles) &&
               std::ranges::all_of(triangles_of(entry), [&](const Edges& edges) {
                   return output.triangles.contains(least_first(edges));
               });
    };
    return int(std::ranges::find_if(case_table(), gives_output) - case_table().begin());
}

} // namespace

std::optional<Int3> cell_in_sight(const GridMesh& mesh, const Affine& to_world,
                                  const Sight& sight) {
    const glm::dmat4 to_grid = glm::inverse(to_glm(to_world));
    const glm::dvec3 from(to_grid * glm::dvec4(to_glm(sight.from), 1));
    const glm::dvec3 to(to_grid * glm::dvec4(to_glm(sight.to), 1));
    const auto is_hidden = [&](double fraction) {
        const glm::dvec3 point = glm::mix(to_glm(sight.from), to_glm(sight.to), fraction);
        return sight.clip &&
               glm::dot(point - to_glm(sight.clip->point), to_glm(sight.clip->normal)) > 0;
    };
    std::optional<Int3> cell;
    double nearest = 1;
    for (const Triangle& triangle : mesh.triangles) {
        const Facet facet = facet_in(mesh, triangle);
        if (const double fraction = segment_hit(facet, from, to).value_or(1);
            fraction < nearest && !is_hidden(fraction)) {
            nearest = fraction;
            cell = cell_of(facet);
        }
    }
    return cell;
}

Cell open_cell(const std::array<GridMesh, 2>& meshes, const Affine& to_world, const Int3& origin) {
    const bool is_mirrored = to_world.determinant() < 0;
    const std::array outputs{output_of(meshes[0], origin, is_mirrored),
                             output_of(meshes[1], origin, is_mirrored)};
    Cell cell{origin, case_of(outputs[0])};
    if (cell.case_number == std::ssize(case_table()) || cell.case_number != case_of(outputs[1]))
        fail(ErrorCode::bad_data, "the two methods do not have the triangles of one case here");

    const CellCase& entry = case_table()[cell.case_number];
    for (const auto& [edge, place] : outputs[0].vertices) {
        cell.vertices.push_back(
            to_array(to_glm(meshes[0].vertices[place].position) - glm::vec3(to_glm(origin))));
        for (const int side : {0, 1})
            cell.places[side].vertices.push_back(outputs[side].vertices.at(edge));
    }
    const auto rank = [&](int edge) {
        return std::uint32_t(std::popcount(entry.crossed_edges & ((1U << edge) - 1)));
    };
    for (const Edges& edges : triangles_of(entry)) {
        cell.triangles.push_back({rank(edges[0]), rank(edges[1]), rank(edges[2])});
        for (const int side : {0, 1})
            cell.places[side].triangles.push_back(outputs[side].triangles.at(least_first(edges)));
    }
    return cell;
}

} // namespace isomarch::viewer
