#version 450
// Marks the texels of a cube in world space whose nearest sample is inside.
#include "compute/march/common/samples.glsl"

layout(local_size_x = 8, local_size_y = 8, local_size_z = 4) in;

layout(binding = 0) restrict writeonly uniform image3D occupancy;
uniform mat4 texel_to_grid;

void main() {
    ivec3 texel = ivec3(gl_GlobalInvocationID);
    ivec3 p = ivec3(round((texel_to_grid * vec4(vec3(texel) + 0.5, 1.0)).xyz));
    imageStore(occupancy, texel, vec4(is_in_field(p) && is_inside(key_at(clamp_to_field(p)))));
}
