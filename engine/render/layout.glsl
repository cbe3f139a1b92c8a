// What the renderer's GLSL and C++ share, in the manner of compute/march/common/layout.glsl.

const uint position_attribute = 0u;
const uint normal_attribute = 1u;
const uint chunk_origin_attribute = 2u;
const uint color_attribute_location = 3u;
const uint material_indices_location = 4u;
const uint material_weights_location = 5u;

const uint view_binding = 0u;
const uint palette_binding = 1u;
const uint palette_size = 256u;
const uint occupancy_unit = 0u;
const int occupancy_edge = 128;

// One draw. View space has the eye at its origin and a mean grid step as its unit, so its numbers
// are small whatever the world's units and origin. Colours are linear.
struct View {
    mat4 to_view; // From grid space, less `eye_sample`.
    mat4 normal_to_view;
    mat4 to_world_axes;
    mat4 to_occupancy;
    mat4 projection;
    vec4 clip_plane; // Negative where hidden.
    vec4 line_color; // sRGB, and opacity.
    ivec3 eye_sample;
    int faceted;
    vec3 up;
    float eye_height; // In repeats of the strata.
    vec3 color;
    float strata_per_step;
    vec3 back_color;
    float normal_steps;
    vec3 fog_color;
    float fog_per_step;
    float occupancy_texel; // Zero without an occluder.
    float line_reach;      // Lines fade out towards this distance, unless it is zero.
    uint order_period;
    float opacity;
    vec3 unused;
    int blends_materials;
};
