// Meshes a moving field in every frame, and draws it with the host's own shader. The mesh never
// leaves the GPU, and nothing waits for it.
#include "draw.hpp"
#include "host.hpp"

#include <isomarch/surface.hpp>

#include <glm/gtc/matrix_transform.hpp>
#include <glm/gtc/type_ptr.hpp>

namespace {

constexpr const char* field_source = R"(
uniform float time;
float map(vec3 p) {
    vec3 wave = sin(7.0 * p + time * vec3(1.0, 1.7, 2.3));
    return length(vec2(length(p.xy) - 0.6, p.z)) - 0.25 + 0.1 * wave.x * wave.y * wave.z;
})";

constexpr const char* vertex_source = R"(
layout(location = 0) uniform mat4 model;
layout(location = 1) uniform mat4 view_projection;
layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
out vec3 world_normal;
void main() {
    gl_Position = view_projection * model * vec4(position, 1.0);
    world_normal = transpose(inverse(mat3(model))) * normal;
})";

constexpr const char* fragment_source = R"(
in vec3 world_normal;
out vec4 color;
void main() {
    float light = 0.5 + 0.5 * dot(normalize(world_normal), normalize(vec3(1.0, 2.0, 1.5)));
    color = vec4(mix(vec3(0.1, 0.1, 0.3), vec3(1.0, 0.7, 0.4), light * light), 1.0);
})";

glm::mat4 model_matrix(const isomarch::Affine& to_world) {
    glm::mat4 matrix(1);
    for (int row = 0; row < 3; ++row)
        for (int column = 0; column < 4; ++column)
            matrix[column][row] = float(to_world.rows[row][column]);
    return matrix;
}

void example(Window& window) {
    const auto gpu = isomarch::Context::attach(glfwGetProcAddress);
    isomarch::FieldShader shader(gpu, field_source);
    isomarch::Field field(gpu, shader, isomarch::Grid::dividing(shader.bounds(), 96));
    isomarch::Surface surface(gpu);
    surface.extract(field); // Waits once, so that the buffers have room from the first frame on.

    // Isomarch leaves all of this as it finds it.
    GLuint vertex_array = 0;
    glCreateVertexArrays(1, &vertex_array);
    glBindVertexArray(vertex_array);
    glUseProgram(
        build_program({{GL_VERTEX_SHADER, vertex_source}, {GL_FRAGMENT_SHADER, fragment_source}}));
    glEnable(GL_CULL_FACE);

    while (window.next_frame()) {
        shader.set("time", window.time());
        field.update(shader);
        surface.extract(field, {.mode = isomarch::ExtractMode::per_frame});

        const glm::mat4 view_projection =
            glm::perspective(0.7F, window.aspect(), 0.1F, 10.0F) *
            glm::lookAt(glm::vec3(1, 1, 2.7), glm::vec3(0), glm::vec3(0, 1, 0));
        const glm::mat4 model = model_matrix(surface.grid().to_world);
        glUniformMatrix4fv(0, 1, GL_FALSE, glm::value_ptr(model));
        glUniformMatrix4fv(1, 1, GL_FALSE, glm::value_ptr(view_projection));
        draw(surface.buffers());
    }
}

} // namespace

int main(int argc, char** argv) {
    return run_in_window(argc, argv, example);
}
