#version 450
// Samples a user's function into a box of a field. Their code follows this, hence the prefixes.
#include "engine/field/glsl/loop_guard.glsl"

layout(local_size_x = 8, local_size_y = 8, local_size_z = 4) in;

layout(binding = 0, r32i) restrict writeonly uniform iimage2DArray isomarch_samples;
uniform ivec3 isomarch_first;
uniform ivec3 isomarch_end;
// A tile is sampled through the whole grid's transform, so that tiles agree to the bit.
uniform ivec3 isomarch_tile_origin;
uniform mat4 isomarch_to_world;

float isomarch_field(vec3 p);

void main() {
    ivec3 texel = isomarch_first + ivec3(gl_GlobalInvocationID);
    if (any(greaterThanEqual(texel, isomarch_end)) || !isomarch_enter_user_code())
        return;
    vec4 world = isomarch_to_world * vec4(isomarch_tile_origin + texel, 1.0);
    imageStore(isomarch_samples, texel, ivec4(floatBitsToInt(isomarch_field(world.xyz))));
    isomarch_leave_user_code();
}
