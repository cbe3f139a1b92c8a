#version 450
// Paints a plane through a field in greys, with its inside tinted and the level's contour on top.
#include "compute/march/common/samples.glsl"

layout(local_size_x = 8, local_size_y = 8) in;

layout(binding = 0) restrict writeonly uniform image2D picture;
uniform mat4 pixel_to_grid;
// A grey runs from 0 at the field's least value to 1 at its greatest.
uniform float grey_per_unit;
uniform float level_grey;
uniform float inward; // 1 if greater values are inside, or else -1.

const vec3 contour_color = vec3(1.0, 0.72, 0.28);

vec3 grid_position(vec2 pixel) {
    return (pixel_to_grid * vec4(pixel + 0.5, 0.0, 1.0)).xyz;
}

// How far inside a sample is, in greys. NaN is outside.
float sample_depth(ivec3 p) {
    ivec3 at = clamp_to_field(p);
    float stored = value_of(sample_at(at));
    if ((floatBitsToUint(stored) & 0x7f800000u) == 0x7f800000u)
        return is_inside(key_at(at)) ? 1.0 : -1.0;
    return inward * grey_per_unit * (stored - usual_level.x / usual_scale);
}

float depth_at(vec2 pixel) {
    vec3 p = grid_position(pixel);
    float depth = 0.0;
    for (int corner = 0; corner < 8; ++corner) {
        ivec3 side = ivec3(corner, corner >> 1, corner >> 2) & 1;
        vec3 weight = mix(1.0 - fract(p), fract(p), vec3(side));
        depth += weight.x * weight.y * weight.z * sample_depth(ivec3(floor(p)) + side);
    }
    return depth;
}

void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    if (any(greaterThanEqual(pixel, imageSize(picture))))
        return;
    vec2 here = vec2(pixel);
    if (!is_in_field(ivec3(floor(grid_position(here) + 0.5)))) {
        imageStore(picture, pixel, vec4(0.0));
        return;
    }

    float depth = depth_at(here);
    vec4 around = vec4(depth_at(here + vec2(1, 0)), depth_at(here - vec2(1, 0)),
                       depth_at(here + vec2(0, 1)), depth_at(here - vec2(0, 1)));
    float per_pixel = length(around.xz - around.yw) / 2.0;
    float contour = per_pixel > 0.0 ? clamp(1.1 - abs(depth) / per_pixel, 0.0, 1.0) : 0.0;

    // The inside is the bright end, whichever side of the level it is.
    float grey = clamp((inward > 0.0 ? level_grey : 1.0 - level_grey) + depth, 0.0, 1.0);
    vec3 color = vec3(0.04 + (depth >= 0.0 ? 0.9 : 0.9 - 0.5 * float(inward < 0.0)) * grey);
    if (depth >= 0.0)
        color = mix(color, contour_color * (0.3 + 0.7 * grey), 0.25);
    imageStore(picture, pixel, vec4(mix(color, contour_color, contour), 1.0));
}
