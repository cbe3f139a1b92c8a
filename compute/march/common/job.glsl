#include "compute/march/common/layout.glsl"

layout(std140, binding = job_binding) uniform JobBlock {
    Job job;
};
layout(std430) restrict readonly buffer Boxes {
    Box boxes[];
};
