#pragma once

#include "engine/core/mesh/grid_mesh.hpp"

#include <cstdint>
#include <unordered_map>
#include <vector>

namespace isomarch {

/// The mesh of one tile, complete in itself, and its place in the whole mesh.
struct TileMesh {
    Mesh mesh;
    /// Each vertex's number in the whole. Those below `first_new` came with earlier tiles.
    std::vector<std::uint32_t> numbers;
    std::uint32_t first_new = 0;
    /// The samples between which it lies, caps included, and their grid's place in the world.
    Region box{};
    Affine to_world{};

    /// What a PieceSink takes.
    Mesh to_piece() &&;
};

/// Numbers the vertices of tiles that share faces, in any order and of any sizes. A vertex is known
/// by its grid edge, and is remembered only until all the cells around that edge have come.
class Welder {
public:
    /// `whole` is the box of samples that the tiles will cover, caps included, and so is `tile`.
    Welder(const Region& whole, const Affine& to_world) : whole_(whole), to_world_(to_world) {}

    /// The mesh's positions count from the sample at `origin`.
    TileMesh add(const GridMesh& mesh, const Int3& origin, const Region& tile);
    /// For a mesh that is in world space already. Its vertices within the tile may have moved.
    TileMesh add(Mesh mesh, const Region& tile);

private:
    struct Shared {
        std::uint32_t number;
        int cells_to_come;
    };

    std::uint32_t number_at(const Double3& position, const Region& tile);
    std::uint32_t new_number();
    std::uint32_t shared_number(const Double3& position, int cells_in_tile);

    Region whole_;
    Affine to_world_;
    std::uint32_t vertex_count_ = 0;
    std::unordered_map<std::uint64_t, Shared> seam_;
};

} // namespace isomarch
