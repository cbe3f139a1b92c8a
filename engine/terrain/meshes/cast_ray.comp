#version 450
// One work group finds the first triangle of one chunk on a ray.
#include "engine/terrain/meshes/pool.glsl"

layout(local_size_x = 256) in;

layout(std430) restrict readonly buffer Probes {
    Probe probes[];
};
layout(std430) restrict writeonly buffer Hits {
    ProbeHit hits[];
};

// Triangles are widened by more than any rounding, so that no ray slips between two.
const float tolerance = 1.0 / 16384.0;
const uint none = ~0u;

shared uint least_depth_bits;
shared uint winner;

// The weights of a triangle's corners at (0, 0), or zeros if it does not cover that point.
vec3 weights_at_origin(vec3 x, vec3 y) {
    vec2 lower = min(vec2(x.x, y.x), min(vec2(x.y, y.y), vec2(x.z, y.z)));
    vec2 upper = max(vec2(x.x, y.x), max(vec2(x.y, y.y), vec2(x.z, y.z)));
    if (any(greaterThan(max(lower, -upper), vec2(tolerance))))
        return vec3(0);
    vec3 areas = cross(x, y);
    areas *= sign(areas.x + areas.y + areas.z);
    vec3 edge_lengths = abs(x.yzx - x.zxy) + abs(y.yzx - y.zxy);
    return any(lessThan(areas, -tolerance * edge_lengths)) ? vec3(0) : max(areas, 0.0);
}

ProbeHit miss() {
    return ProbeHit(vec3(0), -1.0, vec3(0), 0u);
}

ProbeHit intersect(Probe probe, uint first_index, uint base_vertex) {
    mat3 corners, normals;
    uvec3 slots;
    for (uint corner = 0u; corner < 3u; ++corner) {
        slots[corner] = base_vertex + indices[first_index + corner];
        GridVertex vertex = unpack_vertex(vertices[slots[corner]]);
        corners[corner] = vertex.position * probe.cells_per_unit - probe.start;
        normals[corner] = vertex.normal;
    }
    vec3 weights = weights_at_origin(probe.axes.x.xyz * corners, probe.axes.y.xyz * corners);
    float total = weights.x + weights.y + weights.z;
    if (total == 0.0)
        return miss();
    weights /= total;
    ProbeHit hit =
        ProbeHit(normals * weights, dot(probe.axes.z.xyz * corners, weights), vec3(0), 0u);
#ifdef MATERIALS
    uint nearest = weights.x >= max(weights.y, weights.z) ? slots.x
                   : weights.y >= weights.z               ? slots.y
                                                          : slots.z;
    hit.material = materials[nearest].x & 0xffu;
#endif
    return hit;
}

void main() {
    uint self = gl_LocalInvocationIndex;
    uint number =
        min(gl_WorkGroupID.y * gl_NumWorkGroups.x + gl_WorkGroupID.x, uint(probes.length()) - 1u);
    Probe probe = probes[number];
    DrawCommand draw = draws[probe.command];
    if (self == 0u) {
        least_depth_bits = none;
        winner = none;
    }
    barrier();

    ProbeHit nearest = miss();
    for (uint index = 3u * self; index < draw.index_count; index += 3u * gl_WorkGroupSize.x) {
        ProbeHit hit = intersect(probe, draw.first_index + index, draw.base_vertex);
        if (hit.depth >= 0.0 && (nearest.depth < 0.0 || hit.depth < nearest.depth))
            nearest = hit;
    }
    // Floats that are not negative sort like their bits.
    uint depth_bits = nearest.depth < 0.0 ? none : floatBitsToUint(abs(nearest.depth));
    atomicMin(least_depth_bits, depth_bits);
    barrier();
    if (depth_bits == least_depth_bits)
        atomicMin(winner, self);
    barrier();
    if (self == winner)
        hits[number] = nearest;
}
