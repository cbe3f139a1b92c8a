#version 450
// Copies the commands of the chunks that are shown, and empties those that lie beyond a plane.
#include "compute/march/common/layout.glsl"

layout(local_size_x = 64) in;

uniform mat4 planes; // One in each column, in the finest grid less `zero`. Negative is beyond.
uniform ivec3 zero;

layout(std430) restrict readonly buffer Shown {
    uint shown[];
};
layout(std430) restrict readonly buffer Draws {
    DrawCommand draws[];
};
layout(std430) restrict readonly buffer Origins {
    ivec4 origins[]; // And levels.
};
layout(std430) restrict writeonly buffer Listed {
    DrawCommand listed[];
};

bool may_be_seen(ivec4 chunk) {
    float half_edge = float(16 << chunk.w);
    vec4 center = vec4(vec3(chunk.xyz - zero) + half_edge, 1.0);
    vec4 reach =
        vec4(1, 1, 1, 0) * mat4(abs(planes[0]), abs(planes[1]), abs(planes[2]), abs(planes[3]));
    // With a cell to spare for rounding.
    return all(greaterThanEqual(center * planes + reach * half_edge * (17.0 / 16.0), vec4(0)));
}

void main() {
    uint self = gl_GlobalInvocationID.x;
    if (self >= uint(shown.length()))
        return;
    DrawCommand draw = draws[shown[self]];
    draw.instance_count = uint(may_be_seen(origins[shown[self]]));
    listed[self] = draw;
}
