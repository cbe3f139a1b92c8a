// Where bricks and words are. Words are stored brick by brick, and bricks box by box.
#include "compute/march/job.glsl"

const ivec3 brick_size = ivec3(brick_width, word_length, brick_depth);

struct Brick {
    uint index;
    uint box;
    ivec3 origin; // Its first sample, relative to the box.
};

// The brick of this work group, in a dispatch over all bricks that stacks the boxes along z.
Brick dispatched_brick() {
    uvec3 id = gl_WorkGroupID;
    uint box = job.box_count == 1u ? 0u : id.z / job.box_bricks.z;
    return Brick(id.x + job.box_bricks.x * (id.y + job.box_bricks.y * id.z), box,
                 ivec3(id.xy, id.z - box * job.box_bricks.z) * brick_size);
}

uint run_of(Brick brick) {
    return brick.box * job.runs_per_box +
           (brick.index - brick.box * job.bricks_per_box) / bricks_per_run;
}

// A word's first sample, relative to its brick.
ivec3 word_start(uint word) {
    return ivec3(word % uint(brick_width), 0, word / uint(brick_width));
}

// These two take a sample relative to `brick`, which may lie in a following brick of the box.
uint brick_holding(Brick brick, ivec3 place) {
    uvec3 hop = uvec3(place) / uvec3(brick_size);
    return brick.index + hop.x + job.box_bricks.x * (hop.y + job.box_bricks.y * hop.z);
}

uint word_holding(Brick brick, ivec3 place) {
    uvec2 within = uvec2(place.xz) % uvec2(brick_size.xz);
    return brick_holding(brick, place) * words_per_brick + within.y * uint(brick_width) + within.x;
}
