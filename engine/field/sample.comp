#version 450
// Samples a user's function. Their code follows this, hence the prefixes. One call serves all
// stages, so that a sample is the same to the bit whether or not others are skipped.
#include "engine/field/glsl/loop_guard.glsl"
#include "engine/field/sparse/blocks.glsl"

layout(local_size_x = 8, local_size_y = 8, local_size_z = 4) in;

layout(binding = 0, r32i) restrict writeonly uniform iimage2DArray isomarch_samples;
uniform ivec3 isomarch_tile_origin;

// See Sampler::Stage. The first two run over a box, and the others over a part of the list.
const uint isomarch_all_samples = 0u;
const uint isomarch_block_middles = 1u;
const uint isomarch_cell_middles = 2u;
const uint isomarch_listed_samples = 3u;
uniform uint isomarch_stage;
uniform ivec3 isomarch_first;
uniform ivec3 isomarch_end;
uniform uvec2 isomarch_part;

float isomarch_field(vec3 p);

// A sample, or the middle of a cube of them, and what the stage before has found around it.
struct IsomarchTask {
    ivec3 node;
    vec3 place;
    uint block;
    uint cell;
    vec3 coarse_place;
    float coarse_value;
};

bool isomarch_take_from_box(out IsomarchTask task) {
    task.node = isomarch_first + ivec3(gl_GlobalInvocationID);
    task.place = isomarch_stage == isomarch_all_samples
                     ? vec3(task.node)
                     : isomarch_middle(task.node, isomarch_block_edge);
    return all(lessThan(task.node, isomarch_end));
}

bool isomarch_take_from_list(out IsomarchTask task) {
    bool takes_cell = isomarch_stage == isomarch_cell_middles;
    uint self = gl_LocalInvocationIndex;
    uint share = gl_WorkGroupID.x * isomarch_part.y + isomarch_part.x;
    uint slot = takes_cell ? share * isomarch_blocks_per_group + self / 8u : share;
    if (slot >= isomarch_listed_count)
        return false;

    ivec3 block = isomarch_listed_block(slot);
    task.block = isomarch_block_index(block);
    task.cell = takes_cell ? self % 8u : gl_WorkGroupID.y * 4u + self / 64u;
    ivec3 cell = 2 * block + ivec3(uvec3(task.cell) >> uvec3(0, 1, 2) & 1u);
    task.node = isomarch_cell_edge * cell;
    if (takes_cell) {
        task.place = isomarch_middle(cell, isomarch_cell_edge);
        task.coarse_place = isomarch_middle(block, isomarch_block_edge);
        task.coarse_value = isomarch_blocks[task.block].middle;
    } else {
        task.node += ivec3(uvec3(self) >> uvec3(0, 2, 4) & 3u);
        task.place = vec3(task.node);
        task.coarse_place = isomarch_middle(cell, isomarch_cell_edge);
        task.coarse_value = isomarch_blocks[task.block].cell_middles[task.cell];
    }
    return all(lessThan(task.node, isomarch_size));
}

void isomarch_store(IsomarchTask task, float value) {
    if (isomarch_stage == isomarch_block_middles)
        isomarch_blocks[isomarch_block_index(task.node)].middle = value;
    else if (isomarch_stage == isomarch_cell_middles)
        isomarch_blocks[task.block].cell_middles[task.cell] = value;
    else
        imageStore(isomarch_samples, task.node, ivec4(floatBitsToInt(value)));
}

void main() {
    IsomarchTask task;
    bool is_listed = isomarch_stage >= isomarch_cell_middles;
    if (is_listed ? !isomarch_take_from_list(task) : !isomarch_take_from_box(task))
        return;
    if (isomarch_stage == isomarch_listed_samples &&
        isomarch_is_clear(task.coarse_value, isomarch_cell_clearance)) {
        isomarch_store(task, task.coarse_value);
        return;
    }
    if (!isomarch_enter_user_code())
        return;
    vec4 world = isomarch_to_world * vec4(vec3(isomarch_tile_origin) + task.place, 1.0);
    float value = isomarch_field(world.xyz);
    isomarch_leave_user_code();
    isomarch_store(task, value);
    if (is_listed)
        isomarch_check_slope(value, task.coarse_value, task.place - task.coarse_place);
}
