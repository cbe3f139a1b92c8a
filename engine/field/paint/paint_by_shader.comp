#version 450
// Colours vertices by a user's function. Their code follows this.
#include "engine/field/glsl/loop_guard.glsl"
#include "engine/field/paint/painted_vertex.glsl"

vec3 isomarch_color(vec3 p);

void main() {
    vec3 place;
    if (!isomarch_take_vertex(place) || !isomarch_enter_user_code())
        return;
    vec3 own = clamp(isomarch_color(place), 0.0, 1.0);
    isomarch_leave_user_code();
    isomarch_colors[gl_GlobalInvocationID.x] = vec4(own, (own.r + own.g + own.b) / 3.0);
}
