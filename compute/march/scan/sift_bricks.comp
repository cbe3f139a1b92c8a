#version 450
// Lists the bricks that the count pass must visit, by their key ranges. One that lies on the same
// side of the level as it did the last time keeps its signs, and its count of zero.
#include "compute/march/common/commit.glsl"
#include "compute/march/common/samples.glsl"
#include "compute/march/scan/key_ranges.glsl"

layout(local_size_x = 8, local_size_y = 16) in;

#define COUNTS_ACCESS coherent
#include "compute/march/scan/brick_list.glsl"

uniform bool knows_sides; // Whether the last extraction has sifted the same bricks.

const uint either_side = 0u;
const uint all_inside = 1u;
const uint all_outside = 2u;

uint side_of(Brick brick) {
    ivec3 first = job.first_origin + brick.origin;
    ivec3 last = job.first_origin + min(brick.origin + brick_size, job.box_size - 1);
    ivec2 range = key_range_at(first);
    for (int z = 0; z <= brick_depth; z += block_edge)
        for (int x = 0; x <= brick_width; x += block_edge)
            for (int y = 0; y <= word_length; y += block_edge) {
                ivec2 block = key_range_at(min(first + ivec3(x, y, z), last));
                range = ivec2(min(range.x, block.x), max(range.y, block.y));
            }
    if (!has_inside_key(range))
        return all_outside;
    bool has_cap = !is_in_field(first) || !is_in_field(last);
    return has_only_inside_keys(range) && !has_cap ? all_inside : either_side;
}

void sift(Brick brick) {
    uint side = side_of(brick);
    if (side == either_side || !knows_sides || side != bricks[brick.index].side)
        bricks[atomicAdd(count_schedule.bricks_found, 1u)].sifted = gl_GlobalInvocationID;
    bricks[brick.index].side = side;
}

void main() {
    Brick brick;
    if (take_brick(gl_GlobalInvocationID, brick))
        sift(brick);
    memoryBarrierBuffer();
    barrier();
    uint groups = gl_NumWorkGroups.x * gl_NumWorkGroups.y * gl_NumWorkGroups.z;
    if (gl_LocalInvocationIndex == 0u && atomicAdd(count_schedule.bricks_done, 1u) == groups - 1u) {
        memoryBarrierBuffer();
        count_schedule = schedule_for(true, count_schedule.bricks_found);
    }
}
