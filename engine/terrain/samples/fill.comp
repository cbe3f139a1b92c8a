#version 450
// Samples a user's fill, or lists how the texels differ from it. A place is a position in the grid
// of the piece's level. Their code follows this.
#include "engine/field/glsl/loop_guard.glsl"
#include "engine/terrain/samples/piece_pass.glsl"

uniform bool isomarch_compares;

layout(std430) restrict writeonly buffer IsomarchDifferences {
    uint isomarch_differences[];
};

// How far apart the samples are that the fill is asked for.
int isomarch_step;

float isomarch_fill(ivec3 place, inout uint material);

int isomarch_stored_fill(ivec3 place) {
    uint material = 0u;
    isomarch_step = 1 << isomarch_own_piece().level;
    float value = isomarch_fill(place * isomarch_step, material);
#ifdef ISOMARCH_MATERIALS
    const float far = piece_farthest_value;
    bool is_nan = floatBitsToUint(value) << 1 > 0xff000000u;
    return isomarch_with_material(is_nan ? far : clamp(value, -far, far), material);
#else
    return floatBitsToInt(value);
#endif
}

void main() {
    ivec3 texel, place;
    if (!take_piece_texel(texel, place) || !isomarch_enter_user_code())
        return;
    int filled = isomarch_stored_fill(place);
    if (isomarch_compares) {
        int stored = imageLoad(isomarch_destination, texel).x;
        SamplePiece piece = isomarch_own_piece();
        isomarch_differences[piece.number * piece.count + gl_GlobalInvocationID.x] =
            stored == filled ? piece_unedited_word : uint(stored);
    } else {
        imageStore(isomarch_destination, texel, ivec4(filled));
    }
    isomarch_leave_user_code();
}
