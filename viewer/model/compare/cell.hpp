#pragma once

#include "compute/base/case_table.hpp"
#include "engine/core/mesh/grid_mesh.hpp"

#include <array>
#include <optional>
#include <vector>

// One cell of a surface, as found in what the methods have left in their buffers.

namespace isomarch::viewer {

/// What a user sees at a pixel, in world space.
struct Sight {
    Double3 from{};
    Double3 to{};
    /// What is on the side of its normal is hidden.
    std::optional<Plane> clip{};
};

/// Where one method has put a cell's output.
struct CellPlaces {
    /// In the order of the crossed edges, and of the case's triangles.
    std::vector<std::uint32_t> vertices{};
    std::vector<std::uint32_t> triangles{};
};

struct Cell {
    /// Its lowest corner, which in a cap may be -1.
    Int3 origin{};
    /// A bit for each corner that is inside. It is 0 if the cell has no triangles.
    int case_number = 0;
    /// In the order of the crossed edges, from the lowest corner.
    std::vector<Float3> vertices{};
    /// By the vertices' places in that list.
    std::vector<Triangle> triangles{};
    std::array<CellPlaces, 2> places{};
};

/// The cell of the nearest triangle in sight.
std::optional<Int3> cell_in_sight(const GridMesh& mesh, const Affine& to_world, const Sight& sight);

/// From two methods' meshes of one surface. Throws if a mesh does not have the triangles of a case.
Cell open_cell(const std::array<GridMesh, 2>& meshes, const Affine& to_world, const Int3& origin);

} // namespace isomarch::viewer
