#version 450
// Completes the meshes that the mesher has written, a chunk for each x of the work groups. The
// first along y writes its seams. The others give its vertices their materials and their level's
// size.
#define MESH_ACCESS
#include "compute/march/common/vertex.glsl"
#include "engine/terrain/world/seams/seam_cell.glsl"
#include "engine/terrain/world/seams/vertex_materials.glsl"

#define SCAN_TYPE uvec2
#include "compute/march/scan/brick_list.glsl"
#include "compute/parallel/group_scan.glsl"

layout(std430) restrict writeonly buffer Materials {
    uvec2 materials[];
};

void store(Box box, uint number, GridVertex vertex, uvec2 its_materials) {
    vertex.position *= step_of(box);
    vertices[box.first.x + number] = pack_vertex(vertex);
    materials[box.first.x + number] = its_materials;
}

void store_triangle(Box box, uint number, uvec3 corners) {
    for (uint corner = 0u; corner < 3u; ++corner)
        indices[3u * (box.first.y + number) + corner] = corners[corner];
}

void dress_vertex(Box box, uint number) {
    GridVertex vertex = unpack_vertex(vertices[box.first.x + number]);
    ivec3 along = ivec3(notEqual(vertex.position, floor(vertex.position)));
    store(box, number, vertex, materials_on(box.zero + ivec3(vertex.position), along));
}

// On an edge that is not divided, it is the very vertex that the coarser chunk has.
GridVertex seam_vertex(Box box, SeamCell cell, Crossing edge, out uvec2 its_materials) {
    ivec3 along = abs(edge.way);
    bool is_divided = (cell.present & bit_of(edge.from + edge.way)) != 0u;
    int scale = is_divided ? 1 : 2;
    ivec3 zero = is_divided ? box.zero : coarse_zero(box);
    ivec3 p = zero + (cell.first + lower_node(cell, edge)) / scale;
    GridVertex vertex = place_vertex(p, uint(along.y + 2 * along.z), zero);
    vertex.position *= float(scale);
    its_materials = materials_on(p, along);
    return vertex;
}

void write_rim(Box box, SeamCell cell, Crossing edge, uint count, uvec2 first) {
    GridVertex sum = GridVertex(vec3(0), vec3(0));
    GridVertex vertex;
    uvec2 its_materials;
    for (uint corner = 0u; corner < count; ++corner) {
        vertex = seam_vertex(box, cell, edge, its_materials);
        store(box, first.x + corner, vertex, its_materials);
        sum = GridVertex(sum.position + vertex.position, sum.normal + vertex.normal);
        if (count > 3u)
            store_triangle(box, first.y + corner,
                           first.x + uvec3(corner, (corner + 1u) % count, count));
        edge = next_crossing(cell, edge);
    }
    if (count == 3u) {
        store_triangle(box, first.y, first.x + uvec3(0, 1, 2));
        return;
    }
    vec3 normal = dot(sum.normal, sum.normal) > 1e-6 ? normalize(sum.normal) : vertex.normal;
    store(box, first.x + count, GridVertex(sum.position / float(count), normal), its_materials);
}

void write_own_cells(Box box, uvec2 first) {
    for (uint layer = 0u; layer < 3u; ++layer) {
        SeamCell cell = own_seam_cell(box, layer);
        for (uvec3 edges = crossed_edges(cell); edges != uvec3(0);) {
            Crossing start = first_crossing(cell, edges);
            uint count = take_rim(cell, start, edges);
            if (count >= 3u)
                write_rim(box, cell, start, count, first);
            first += output_of_rim(count);
        }
    }
}

void main() {
    Box box = boxes[gl_WorkGroupID.x];
    BrickEntry last = bricks[(gl_WorkGroupID.x + 1u) * job.bricks_per_box - 1u];
    uvec2 ordinary = last.first + last.count;
    if (schedule.committed == 0u)
        return;
    if (gl_WorkGroupID.y > 0u) {
        uint first = (gl_WorkGroupID.y - 1u) * gl_WorkGroupSize.x + gl_LocalInvocationIndex;
        for (uint number = first; number < ordinary.x;
             number += dressing_groups * gl_WorkGroupSize.x)
            dress_vertex(box, number);
    } else if (has_seams(box)) {
        uvec2 counts = count_own_cells(box);
        uvec2 total;
        uvec2 before = group_exclusive_sum(counts, total);
        if (counts != uvec2(0))
            write_own_cells(box, ordinary + before);
    }
}
