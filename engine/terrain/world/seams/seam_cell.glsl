// A seam cell is a cube whose edges and faces are divided where finer cells touch them. It has too
// many cases for a table, so the rims of its surface are traced, by the rule that the case table is
// made with: each polygon of its hull cuts off each run of inside nodes by itself.
#include "compute/march/common/samples.glsl"
#include "engine/terrain/world/seams/tag.glsl"

// Each invocation has one block in each of the three outermost layers.
layout(local_size_x = blocks_per_edge * blocks_per_edge) in;

// Node (x, y, z), each from 0 to 2, is bit x + 3y + 9z, so that an octal digit is a row.
struct SeamCell {
    ivec3 first;
    uint present;
    uint inside;
};

// An edge from an outside node to an inside one.
struct Crossing {
    ivec3 from;
    ivec3 way;
};

const uvec3 node_strides = uvec3(1, 3, 9);
const uint most_crossings = 48u;

uint bit_of(ivec3 node) {
    return 1u << node.x + 3 * node.y + 9 * node.z;
}

ivec3 node_of(int bit) {
    return ivec3(bit % 3, bit / 3 % 3, bit / 9);
}

bool is_in_cell(ivec3 node) {
    return all(lessThan(uvec3(node), uvec3(3)));
}

// It has no nodes if the block is no seam cell, or is that of an earlier layer.
SeamCell own_seam_cell(Box box, uint layer) {
    const int last = blocks_per_edge - 1;
    int self = int(gl_LocalInvocationIndex);
    ivec3 outward = ivec3(last, self % blocks_per_edge, self / blocks_per_edge);
    outward = layer == 0u ? outward : layer == 1u ? outward.yxz : outward.yzx;
    bvec3 is_outermost = equal(outward, ivec3(last));
    SeamCell cell = SeamCell(2 * along_axes(box, outward, last), 0u, 0u);
    if (!is_seam(box, is_outermost) || (layer > 0u && is_outermost.x) ||
        (layer > 1u && is_outermost.y))
        return cell;
    for (int bit = 0; bit < 27; ++bit) {
        int key = key_at(box.zero + cell.first + node_of(bit));
        cell.present |= uint(!is_missing(key)) << bit;
        cell.inside |= uint(is_inside(key)) << bit;
    }
    return cell;
}

// For each axis, the lower nodes of the crossed edges.
uvec3 crossed_edges(SeamCell cell) {
    const uvec3 below_the_last = uvec3(0333333333u, 0077077077u, 0000777777u);
    const uvec3 lower_corners = uvec3(0101000101u, 0005000005u, 0000000505u);
    uvec3 present = uvec3(cell.present);
    uvec3 inside = uvec3(cell.inside);
    uvec3 halves = below_the_last & present >> node_strides & (inside ^ inside >> node_strides);
    uvec3 wholes =
        lower_corners & ~(present >> node_strides) & (inside ^ inside >> 2u * node_strides);
    return present & (halves | wholes);
}

ivec3 next_node(SeamCell cell, ivec3 node, ivec3 way) {
    return node + ((cell.present & bit_of(node + way)) != 0u ? way : 2 * way);
}

ivec3 lower_node(SeamCell cell, Crossing edge) {
    return min(edge.from, next_node(cell, edge.from, edge.way));
}

Crossing first_crossing(SeamCell cell, uvec3 edges) {
    ivec3 way = edges.x != 0u ? ivec3(1, 0, 0) : edges.y != 0u ? ivec3(0, 1, 0) : ivec3(0, 0, 1);
    ivec3 lower = node_of(findLSB(edges.x != 0u ? edges.x : edges.y != 0u ? edges.y : edges.z));
    if ((cell.inside & bit_of(lower)) == 0u)
        return Crossing(lower, way);
    return Crossing(next_node(cell, lower, way), -way);
}

ivec3 to_the_left(ivec3 normal, ivec3 way) {
    return normal.yzx * way.zxy - normal.zxy * way.yzx;
}

// Follows the polygon on the edge's left, counter-clockwise, until its nodes are outside again.
Crossing next_crossing(SeamCell cell, Crossing edge) {
    ivec3 normal = ivec3(0);
    for (int axis = 0; axis < 3; ++axis) {
        ivec3 side =
            ivec3(equal(ivec3(axis), ivec3(0, 1, 2))) * (edge.from - 1) * (1 - abs(edge.way));
        if (side != ivec3(0) && is_in_cell(edge.from + to_the_left(side, edge.way)))
            normal = side;
    }
    bool is_divided = (cell.present & bit_of(1 + normal)) != 0u;
    ivec3 way = edge.way;
    ivec3 node = next_node(cell, edge.from, way);
    for (int turn = 0; turn < 8 && (cell.inside & bit_of(node)) != 0u; ++turn) {
        if (is_divided || !is_in_cell(node + way))
            way = to_the_left(normal, way);
        node = next_node(cell, node, way);
    }
    return Crossing(node, -way);
}

// Takes the rim that has this crossing out of `edges`, and returns its length.
uint take_rim(SeamCell cell, Crossing start, inout uvec3 edges) {
    uint count = 0u;
    Crossing edge = start;
    do {
        edges &= ~(uvec3(abs(edge.way)) * bit_of(lower_node(cell, edge)));
        edge = next_crossing(cell, edge);
    } while (++count < most_crossings && edge != start);
    return count;
}

// A rim of two lies along a divided edge, where the cells on both sides meet each other. A longer
// one than three is a fan about a vertex of its own, since two cells might pick the same diagonal.
uvec2 output_of_rim(uint count) {
    return count < 3u ? uvec2(0) : count == 3u ? uvec2(3, 1) : uvec2(count + 1u, count);
}

// The vertices and triangles of this invocation's cells.
uvec2 count_own_cells(Box box) {
    uvec2 counts = uvec2(0);
    for (uint layer = 0u; layer < 3u; ++layer) {
        SeamCell cell = own_seam_cell(box, layer);
        for (uvec3 edges = crossed_edges(cell); edges != uvec3(0);)
            counts += output_of_rim(take_rim(cell, first_crossing(cell, edges), edges));
    }
    return counts;
}
