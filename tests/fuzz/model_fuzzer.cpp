#include "tests/fuzz/harness.hpp"

#include <isomarch/mesh_file.hpp>

#include <cmath>

// An input is an OBJ file.

namespace isomarch::fuzz {

void try_input(std::string_view input) {
    const Mesh model = load_model(write("model.obj", input));
    require(!model.triangles.empty(), "a model has faces");
    for (const auto& triangle : model.triangles)
        for (const std::uint32_t corner : triangle)
            require(corner < model.positions.size(), "a face's vertices exist");
    for (const auto& position : model.positions)
        for (const double coordinate : position)
            require(std::isfinite(coordinate), "a vertex is finite");
}

} // namespace isomarch::fuzz
