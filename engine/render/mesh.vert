#version 450
// The one vertex stage, of meshes and lines alike.
#include "engine/render/view.glsl"

layout(location = position_attribute) in vec3 grid_position;
layout(location = normal_attribute) in vec3 grid_normal;
layout(location = chunk_origin_attribute) in ivec3 chunk_origin;

// Only where they are shown, since each attribute slows a draw of small triangles.
#ifdef VERTEX_COLORS
layout(location = color_attribute_location) in vec3 own_color;
layout(location = material_indices_location) in vec4 material_indices;
layout(location = material_weights_location) in vec4 material_weights;

layout(std140, binding = palette_binding) uniform PaletteBlock {
    vec4 palette[palette_size]; // sRGB and 1, or zeros for a material with no colour of its own.
};

layout(location = 4) centroid out vec4 vertex_color; // Times its share, and that share.

vec4 blended_materials() {
    ivec4 i = ivec4(material_indices);
    return mat4(palette[i.x], palette[i.y], palette[i.z], palette[i.w]) * material_weights;
}
#endif

layout(binding = occupancy_unit) uniform sampler3D occupancy;

out gl_PerVertex {
    vec4 gl_Position;
    float gl_ClipDistance[1];
};
layout(location = 0) out vec3 position;
// With multisampling, only `centroid` keeps weights from being extrapolated below zero.
layout(location = 1) centroid out vec3 normal;
layout(location = 2) centroid out vec3 exposure; // To the sky and to the sun, each times the third.
layout(location = 3) out vec3 grain_position;    // In grid space, modulo the grain's period.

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
        open *= 1.0 - 0.8 * solid(position + reach * view.occupancy_texel * normal, reach);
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
    exposure = vec3(1.0);
    if (view.occupancy_texel > 0.0)
        exposure.xy = vec2(sky_exposure(), sun_exposure());

    // Where the gradient fails, a normal is the direction of its edge, which may lie far from the
    // others. Such a vertex gets little say beside them, or it would show as a speck.
    float weight = dot(vec3(equal(grid_normal, vec3(0.0))), vec3(1.0)) == 2.0 ? 0.01 : 1.0;
    normal *= weight;
    exposure *= weight;
    grain_position = from_eye + vec3(view.eye_sample & grain_period - 1);
#ifdef VERTEX_COLORS
    vertex_color = view.blends_materials != 0 ? blended_materials() : vec4(own_color, 0.0);
#endif
    gl_Position = view.projection * vec4(position, 1.0);
    gl_ClipDistance[0] = kept(position);
}
