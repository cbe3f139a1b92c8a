#pragma once

#include "engine/geometry/mesh/shapes.hpp"
#include "engine/geometry/mesh/walls.hpp"

#include <cstdint>
#include <vector>

namespace isomarch {

/// One connected surface of a mesh.
struct Shell {
    Box box;
    /// The position of one of its vertices.
    glm::dvec3 anchor{0};
    double area = 0;
    double volume = 0;
    std::uint32_t vertex_count = 0;
    bool closed = true;

    bool is_cavity() const { return closed && volume < 0; }
};

struct Shells {
    std::vector<Shell> list;
    /// Each vertex's place in `list`.
    std::vector<std::uint32_t> of_vertex;
    std::vector<bool> on_border;
};

/// The mesh must have no unused vertices, here and below.
Shells find_shells(const Mesh& mesh);

/// One for each shell.
std::vector<Facet> largest_facets(const Mesh& mesh, const Shells& shells);

/// Each is the part after its place in the list. All other shells have background on both sides.
Walls closed_shells_as_parts(const Mesh& mesh, const Shells& shells,
                             std::uint32_t fewest_vertices = 0);

} // namespace isomarch
