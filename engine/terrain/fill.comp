#version 450
// Samples a user's fill. A place is a position in the grid. Their code follows this.
#include "engine/field/glsl/loop_guard.glsl"
#include "engine/terrain/piece_pass.glsl"

float isomarch_fill(ivec3 place);

void main() {
    ivec3 texel, place;
    if (!take_piece_texel(texel, place) || !isomarch_enter_user_code())
        return;
    imageStore(isomarch_destination, texel, ivec4(floatBitsToInt(isomarch_fill(place))));
    isomarch_leave_user_code();
}
