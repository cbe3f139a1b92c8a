#version 450
// Turns a tensor that a Field cannot read in place into dense floats. Wide elements count from the
// level, so that each stays on its side of it.
#include "engine/bindings/python/native/tensors/tensor.glsl"

layout(std430) restrict writeonly buffer Gathered {
    float gathered[];
};

float as_sample(Real element) {
#ifdef WIDE_ELEMENTS
    const float least_normal_float = 1.1754944e-38;
    double above = element - packDouble2x32(job.level);
    return above < 0.0LF ? min(float(above), -least_normal_float) : float(above);
#else
    return element;
#endif
}

void main() {
    for (uint index = gl_GlobalInvocationID.x; index < element_count(); index += invocation_count())
        gathered[index] = as_sample(element_at(place_of(index)));
}
