#version 450

layout(location = 0) in vec3 world_normal;
layout(location = 0) out vec4 color;

void main() {
    float light = 0.5 + 0.5 * dot(normalize(world_normal), normalize(vec3(0.5, 1.0, 1.5)));
    color = vec4(mix(vec3(0.1, 0.1, 0.3), vec3(1.0, 0.7, 0.4), light * light), 1.0);
}
