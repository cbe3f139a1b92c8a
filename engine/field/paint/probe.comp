#version 450
// Finds a user's function and its gradient at points. Their code follows this.
#include "engine/field/glsl/loop_guard.glsl"
#include "engine/field/paint/painted_vertex.glsl"

uniform float isomarch_step;
uniform int isomarch_taps = 7; // A uniform, so that the user's code is not compiled seven times.

float isomarch_field(vec3 p);

// Short enough to tell the faces at an edge apart, and long enough to stand above rounding. As a
// power of two it is added exactly.
float isomarch_reach(vec3 place) {
    float size = max(max(abs(place.x), abs(place.y)), abs(place.z));
    return exp2(ceil(log2(max(isomarch_step / 1024.0, size / 32768.0))));
}

void main() {
    vec3 place;
    if (!isomarch_take_vertex(place) || !isomarch_enter_user_code())
        return;
    float reach = isomarch_reach(place);
    vec4 result = vec4(0.0); // The gradient, and the value.
    for (int tap = 0; tap < isomarch_taps; ++tap) {
        vec4 way = vec4(equal(ivec4(tap / 2), ivec4(0, 1, 2, 3))) * (tap % 2 == 0 ? 1.0 : -1.0);
        result += way * isomarch_field(place + reach * way.xyz);
    }
    isomarch_leave_user_code();
    isomarch_colors[gl_GlobalInvocationID.x] = vec4(result.xyz / (2.0 * reach), result.w);
}
