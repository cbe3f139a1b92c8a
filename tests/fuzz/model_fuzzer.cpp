#include "engine/io/files/text.hpp"
#include "tests/fuzz/harness.hpp"

#include <isomarch/mesh_file.hpp>

#include <cmath>

// An input is "<file>NAME\nBYTES" after a byte that is ignored, as for volumes, or else an OBJ
// file.

namespace isomarch::fuzz {

void try_input(std::string_view input) {
    std::string name = "model.obj";
    if (input.find("<file>") == 1) {
        input.remove_prefix(1);
        const std::filesystem::path stated = io::take_line(input);
        for (const std::string& ending : model_extensions())
            if (io::has_ending(stated, ending))
                name = "model" + ending;
    }
    const Mesh model = load_model(write(name, input));
    require(!model.triangles.empty(), "a model has faces");
    for (const auto& triangle : model.triangles)
        for (const std::uint32_t corner : triangle)
            require(corner < model.positions.size(), "a face's vertices exist");
    for (const auto& position : model.positions)
        for (const double coordinate : position)
            require(std::isfinite(coordinate), "a vertex is finite");
}

} // namespace isomarch::fuzz
