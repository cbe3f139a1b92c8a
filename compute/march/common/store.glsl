// Writes vertices and indices. A storage block may reach less far than a buffer does. A pass then
// runs once for each range of the buffers, with IN_RANGES, and keeps what falls into that range.
#include "compute/march/common/job.glsl"
#include "compute/march/common/mesh_buffers.glsl"

#ifdef IN_RANGES
uniform uint bound_range;
#define BOUND_FIRST (bound_range * job.range_size)
#define IF_BOUND(condition) (condition)
#else
#define BOUND_FIRST uvec2(0)
#define IF_BOUND(condition) true
#endif

// Whether any of these vertices or triangles falls into the range, so that the work is of use.
bool reaches_range(uvec2 first, uvec2 count) {
    return IF_BOUND(
        any(lessThan(max(first, BOUND_FIRST), min(first + count, BOUND_FIRST + job.range_size))));
}

void store_packed(uint slot, PackedVertex vertex) {
    slot -= BOUND_FIRST.x;
    if (IF_BOUND(slot < job.range_size.x))
        vertices[slot] = vertex;
}

void store_vertex(uint slot, GridVertex vertex) {
    store_packed(slot, pack_vertex(vertex));
}

void store_index(uint slot, uint vertex) {
    slot -= 3u * BOUND_FIRST.y;
    if (IF_BOUND(slot < 3u * job.range_size.y))
        indices[slot] = vertex;
}
