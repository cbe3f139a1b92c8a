#version 450
// Makes one mipmap level from the one before it. glGenerateMipmap draws each layer by itself on
// NVIDIA, which takes milliseconds.
layout(local_size_x = 4, local_size_y = 4, local_size_z = 4) in;

layout(binding = 0) restrict writeonly uniform image3D coarse;
layout(binding = 1, r8) restrict readonly uniform image3D fine;

void main() {
    ivec3 texel = ivec3(gl_GlobalInvocationID);
    float sum = 0.0;
    for (int corner = 0; corner < 8; ++corner)
        sum += imageLoad(fine, 2 * texel + (ivec3(corner) >> ivec3(0, 1, 2) & 1)).x;
    imageStore(coarse, texel, vec4(sum / 8.0));
}
