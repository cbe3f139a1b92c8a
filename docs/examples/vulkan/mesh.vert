#version 450

layout(push_constant) uniform Transforms {
    mat4 model;
    mat4 view_projection;
};

layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 0) out vec3 world_normal;

void main() {
    gl_Position = view_projection * model * vec4(position, 1.0);
    world_normal = transpose(inverse(mat3(model))) * normal;
}
