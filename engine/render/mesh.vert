#version 450
// The one vertex stage, of meshes and lines alike.
#include "engine/render/view.glsl"

layout(location = position_attribute) in vec3 grid_position;
layout(location = normal_attribute) in vec3 grid_normal;
layout(location = chunk_origin_attribute) in ivec3 chunk_origin;

layout(binding = occupancy_unit) uniform sampler3D occupancy;

out gl_PerVertex {
    vec4 gl_Position;
    float gl_ClipDistance[1];
};
layout(location = 0) out vec3 position;
layout(location = 1) out vec3 normal;
layout(location = 2) out vec2 exposure; // To the sky and to the sun.

float kept(vec3 p) {
    return dot(view.clip_plane, vec4(p, 1.0));
}

// How much of a ball is solid. Its width is in texels.
float solid(vec3 p, float width) {
    vec3 texel = (view.to_occupancy * vec4(p, 1.0)).xyz;
    float unclipped = clamp(0.5 + kept(p) / (width * view.occupancy_texel), 0.0, 1.0);
    return unclipped * textureLod(occupancy, texel, log2(width)).x;
}

// Both march a cone through the mipmaps, as in Crassin et al., "Interactive Indirect Illumination
// Using Voxel Cone Tracing" (2011).
float sky_exposure() {
    float open = 1.0;
    for (float reach = 2.0; reach < 20.0; reach *= 2.0)
        open *= 1.0 - 0.72 * solid(position + reach * view.occupancy_texel * normal, reach);
    return open;
}

float sun_exposure() {
    vec3 start = position + 2.0 * view.occupancy_texel * normal;
    float open = 1.0;
    for (float reach = 2.5; reach < 64.0; reach *= 1.5)
        open *= 1.0 - solid(start + reach * view.occupancy_texel * to_sun, 1.5 + 0.2 * reach);
    return open;
}

void main() {
    vec3 from_eye = vec3(chunk_origin - view.eye_sample) + grid_position;
    position = (view.to_view * vec4(from_eye, 1.0)).xyz;
    normal = normalize(mat3(view.normal_to_view) * grid_normal);
    exposure = vec2(1.0);
    if (view.occupancy_texel > 0.0)
        exposure = vec2(sky_exposure(), sun_exposure());
    gl_Position = view.projection * vec4(position, 1.0);
    gl_ClipDistance[0] = kept(position);
}
