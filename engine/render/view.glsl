#include "engine/render/layout.glsl"

layout(std140, binding = view_binding) uniform ViewBlock {
    View view;
};

// Over the viewer's left shoulder.
const vec3 to_sun = normalize(vec3(-0.66, 0.6, 0.45));

// In samples.
const int grain_period = 1024;
