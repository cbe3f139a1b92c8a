#pragma once

#include "engine/cpu/vertices.hpp"

#include <isomarch/mesh.hpp>
#include <isomarch/progress.hpp>

namespace isomarch::cpu {

/// Where a mesh goes. `store` is called from many threads.
struct Room {
    StoreVertices store;
    std::span<Triangle> triangles;
};

using MakeRoom = std::function<Room(std::size_t vertices, std::size_t triangles)>;

/// Like `extract_in_grid_space`, for a caller that has arrays of its own.
void extract_in_place(const Volume& volume, double level, const MakeRoom& make_room,
                      const Progress& progress);

} // namespace isomarch::cpu
