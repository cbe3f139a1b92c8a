#pragma once

#include "engine/field/paint/painters.hpp"

namespace isomarch {

/// What a mesh has for each vertex in a buffer of its own, if anything.
enum class VertexExtra { none, color, materials };

struct VertexMaterials {
    std::array<std::uint8_t, 4> indices;
    /// They add up to 255.
    std::array<std::uint8_t, 4> weights;
};

std::size_t size_of(VertexExtra extra);

/// Gives a mesh the attributes that such a buffer holds.
void set_extras(Mesh& mesh, VertexExtra extra, std::span<const std::byte> bytes);

} // namespace isomarch
