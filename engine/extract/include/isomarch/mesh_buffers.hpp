#pragma once

#include <cstddef>
#include <cstdint>

namespace isomarch {

/// Where a vertex attribute is, in the terms of glVertexArrayVertexBuffer and
/// glVertexArrayAttribFormat.
struct AttributeLayout {
    unsigned buffer = 0;
    std::size_t offset = 0;
    int stride = 0;
    int components = 0;
    unsigned type = 0; ///< Such as GL_FLOAT.
    bool normalized = false;
};

/// All that glMultiDrawElementsIndirect needs to draw GL_TRIANGLES. The buffers belong to whoever
/// returned this. They are replaced when they grow, so ask again after each extraction.
struct MeshBuffers {
    /// In grid space: the model matrix takes positions to the world, and its inverse transpose
    /// takes normals. Triangles are counter-clockwise from outside after it.
    AttributeLayout position{};
    AttributeLayout normal{};
    /// A terrain's positions are relative to their chunk, and this is to be added: three GL_INT in
    /// grid space, with a divisor of 1, picked by each command's base instance. The buffer is 0 for
    /// a Surface.
    AttributeLayout chunk_origin{};

    unsigned index_buffer = 0;
    unsigned index_type = 0; ///< Such as GL_UNSIGNED_INT.

    unsigned command_buffer = 0;
    std::size_t command_offset = 0;
    int command_count = 0;
    int command_stride = 0;

    /// Changes whenever a buffer is replaced, even by one of the same name, so bindings that were
    /// made for it hold until then. No two meshes of a context share one, and it is never 0.
    std::uint64_t generation = 0;

    /// From `Surface::color_by`: sRGB, and the value, which is NaN where there is none. The buffer
    /// is 0 until that has first been called.
    AttributeLayout color{};
    AttributeLayout value{};

    /// Of a World: four materials' numbers as unsigned integers, and their normalised weights. The
    /// first is that of the solid sample next to the vertex.
    AttributeLayout material_indices{};
    AttributeLayout material_weights{};
};

} // namespace isomarch
