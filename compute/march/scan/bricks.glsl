// Where bricks and words are. Both are stored box by box.
#include "compute/march/common/job.glsl"

const ivec3 brick_size = ivec3(brick_width, word_length, brick_depth);

struct Brick {
    uint index;
    uint box;
    ivec3 origin; // Its first sample, relative to the box.
};

// The brick at `id` in a dispatch over all bricks, which stacks the boxes along z. False beyond
// them.
bool take_brick(uvec3 id, out Brick brick) {
    id = uvec3(id.x / layers_together, id.y, id.z * layers_together + id.x % layers_together);
    uint box = id.z < job.box_bricks.z ? 0u : id.z / job.box_bricks.z; // Spares a division.
    brick = Brick(id.x + job.box_bricks.x * (id.y + job.box_bricks.y * id.z), box,
                  ivec3(id.xy, id.z - box * job.box_bricks.z) * brick_size);
    return all(lessThan(id, job.box_bricks * uvec3(1, 1, job.box_count)));
}

uint run_of(Brick brick) {
    return brick.box * job.runs_per_box +
           (brick.index - brick.box * job.bricks_per_box) / bricks_per_run;
}

// A word's first sample, relative to its brick.
ivec3 word_start(uint word) {
    return ivec3(word % uint(brick_width), 0, word / uint(brick_width));
}

// The word that starts at `start`, relative to the brick.
uint word_index(Brick brick, ivec3 start) {
    uvec3 in_box = uvec3(brick.origin + start);
    return brick.box * job.words_per_box + in_box.y / uint(word_length) * job.words_per_layer +
           in_box.z * job.words_per_row + in_box.x;
}
