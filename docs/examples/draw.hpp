// Draws a surface or a terrain with the host's own program, in one call.
#pragma once

#include "host.hpp"

#include <isomarch/mesh_buffers.hpp>

inline void bind_attribute(GLuint location, const isomarch::AttributeLayout& layout) {
    glEnableVertexAttribArray(location);
    if (layout.type == GL_INT)
        glVertexAttribIFormat(location, layout.components, layout.type, 0);
    else
        glVertexAttribFormat(location, layout.components, layout.type, GLboolean(layout.normalized),
                             0);
    glBindVertexBuffer(location, layout.buffer, GLintptr(layout.offset), layout.stride);
}

/// Buffers are replaced when they grow, so the bound vertex array is pointed at them for each draw.
inline void draw(const isomarch::MeshBuffers& mesh) {
    bind_attribute(0, mesh.position);
    bind_attribute(1, mesh.normal);
    if (mesh.chunk_origin.buffer != 0) {
        bind_attribute(2, mesh.chunk_origin);
        glVertexBindingDivisor(2, 1);
    }
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, mesh.index_buffer);
    glBindBuffer(GL_DRAW_INDIRECT_BUFFER, mesh.command_buffer);
    glMultiDrawElementsIndirect(GL_TRIANGLES, mesh.index_type, as_pointer(mesh.command_offset),
                                mesh.command_count, mesh.command_stride);
}
