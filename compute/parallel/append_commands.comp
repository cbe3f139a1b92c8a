#version 450
// Turns an append buffer's count into a dispatch and a draw.
#include "compute/parallel/append_header.glsl"

layout(local_size_x = 1) in;

uniform uint group_size;
uniform uint vertices_per_item;
uniform bool instanced;
uniform uint max_groups_per_axis;

layout(std430) restrict buffer Header {
    IsomarchAppendHeader header;
};

void main() {
    uint count = uint(header.count);
    uint groups = count / group_size + min(count % group_size, 1u);
    uint rows = groups / max_groups_per_axis + 1u;
    header.dispatch[0] = (groups + rows - 1u) / rows;
    header.dispatch[1] = rows;
    header.dispatch[2] = 1u;
    // Both kinds of draw command start with these two, and the rest stays zero.
    header.draw[0] = instanced ? vertices_per_item : count * vertices_per_item;
    header.draw[1] = instanced ? count : 1u;
}
