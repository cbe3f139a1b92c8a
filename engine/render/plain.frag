#version 450
#include "engine/render/lighting.glsl"

void main() {
    pixel = lit(view.color, 0.3, seen_normal());
}
