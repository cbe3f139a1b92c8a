#pragma once

#include <isomarch/progress.hpp>
#include <isomarch/world.hpp>

namespace isomarch::viewer {

/// The box of samples in which an object is sculpted, in the object's own space.
struct Block {
    float spacing = 1;
    Region samples{};
    int up_axis = 1;
    std::string units{};

    Bounds bounds() const;
};

/// What is sculpted: the endless landscape, or an object in a block of air. A world file's label
/// says which, so that the file needs nothing else.
struct Ground {
    /// Throws unless the viewer has made that label.
    static Ground of_label(const std::string& label, const std::string& file_name);

    WorldOptions options(const Context& context) const;

    std::optional<Block> block{};
};

/// An object's distances, in steps, and where the first is in its block.
struct Casting {
    Block block;
    Int3 origin;
    Volume distances;
};

/// With this many samples along the mesh's longest side.
Casting cast_in_block(const Mesh& mesh, int resolution, int up_axis, const std::string& units,
                      const Progress& progress);

} // namespace isomarch::viewer
