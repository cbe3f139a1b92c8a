// Flies over an endless world, a million units from the origin, and draws it with the host's own
// shader. The left mouse button digs, and the right one builds.
#include "draw.hpp"
#include "host.hpp"

#include <isomarch/terrain.hpp>

#include <glm/gtc/matrix_transform.hpp>
#include <glm/gtc/type_ptr.hpp>

namespace {

// The hills repeat after 1024 samples, so integers bring any place near zero, where floats are
// fine.
constexpr const char* fill_source = R"(
float fill(ivec3 chunk_origin, vec3 local) {
    vec2 p = (vec2(chunk_origin.xz & 1023) + local.xz) * radians(360.0) / 1024.0;
    float height = 9.0 * sin(9.0 * p.x) * sin(7.0 * p.y) + 2.0 * sin(31.0 * p.x + 23.0 * p.y);
    return float(chunk_origin.y) + local.y - height;
})";

constexpr const char* vertex_source = R"(
layout(location = 0) uniform mat4 view_projection;
layout(location = 1) uniform ivec3 eye_sample;
layout(location = 2) uniform vec3 eye_fraction;
layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in ivec3 chunk_origin;
out vec3 facing;
void main() {
    precise vec3 from_eye = (vec3(chunk_origin - eye_sample) + position) - eye_fraction;
    gl_Position = view_projection * vec4(from_eye, 1.0);
    facing = normal;
})";

constexpr const char* fragment_source = R"(
in vec3 facing;
out vec4 color;
void main() {
    vec3 ground = mix(vec3(0.6, 0.45, 0.3), vec3(0.4, 0.65, 0.3), smoothstep(0.6, 0.8, facing.y));
    color = vec4(ground * (0.6 + 0.4 * dot(normalize(facing), vec3(0.6, 0.6, 0.5))), 1.0);
})";

void example(Window& window) {
    isomarch::Terrain terrain(isomarch::Context::attach(glfwGetProcAddress), {.fill = fill_source});
    const isomarch::FollowOptions around{.radius = 128,
                                         .within = {{{-2e6, -32, -2e6}, {2e6, 32, 2e6}}}};
    isomarch::Double3 eye{1e6, 45, 1e6};
    terrain.follow(eye, around);
    terrain.edit(isomarch::CapsuleBrush{{1e6 - 25, 2, 1e6 - 50}, {1e6 + 20, -4, 1e6 - 70}, 9});
    terrain.finish(); // A loading screen would wait here. Nothing after it does.

    GLuint vertex_array = 0;
    glCreateVertexArrays(1, &vertex_array);
    glBindVertexArray(vertex_array);
    glUseProgram(
        build_program({{GL_VERTEX_SHADER, vertex_source}, {GL_FRAGMENT_SHADER, fragment_source}}));
    const glm::mat4 view = glm::lookAt(glm::vec3(0), glm::vec3(0, -0.9, -1), glm::vec3(0, 1, 0));
    auto pick = terrain.cast_ray({eye});

    while (window.next_frame()) {
        eye[2] -= 0.05;
        const glm::mat4 view_projection =
            glm::perspective(0.7F, window.aspect(), 0.5F, 300.0F) * view;
        if (pick.ready()) {
            const bool digs = window.is_pressed(GLFW_MOUSE_BUTTON_LEFT);
            if (const auto hit = pick.get();
                hit && (digs || window.is_pressed(GLFW_MOUSE_BUTTON_RIGHT)))
                terrain.edit(isomarch::SphereBrush{hit->position, 5},
                             {digs ? isomarch::EditMode::subtract : isomarch::EditMode::add, 0.2});
            const glm::vec4 ray = glm::inverse(view_projection) * glm::vec4(window.cursor(), 0, 1);
            pick = terrain.cast_ray({eye, {ray.x, ray.y, ray.z}});
        }
        terrain.follow(eye, around);
        terrain.update();

        const isomarch::GridPoint camera = terrain.locate(eye);
        glUniformMatrix4fv(0, 1, GL_FALSE, glm::value_ptr(view_projection));
        glUniform3iv(1, 1, camera.sample.data());
        glUniform3fv(2, 1, camera.fraction.data());
        draw(terrain.buffers());
    }
}

} // namespace

int main(int argc, char** argv) {
    return run_in_window(argc, argv, example);
}
