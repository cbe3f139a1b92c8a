// What every fragment stage declares. Separable stages match only if their interfaces agree in
// full, so each has all the inputs, used or not.
#include "engine/render/view.glsl"

layout(location = 0) in vec3 position;
layout(location = 1) centroid in vec3 normal;
layout(location = 2) centroid in vec3 exposure;
layout(location = 3) in vec3 grain_position;
#ifdef VERTEX_COLORS
layout(location = 4) centroid in vec4 vertex_color;
#else
const vec4 vertex_color = vec4(0.0);
#endif

layout(location = 0) out vec4 pixel;

float seen_opacity() {
    return gl_FrontFacing || view.opacity == 1.0 ? view.opacity : 0.0;
}
