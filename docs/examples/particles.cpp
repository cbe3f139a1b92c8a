// A fountain from the primitives alone. A prefix sum shares new sparks out among the nozzles, and
// two append buffers take turns holding the live ones. The CPU never needs their number.
#include "host.hpp"

#include <isomarch/append_buffer.hpp>
#include <isomarch/prefix_sum.hpp>

#include <array>
#include <cmath>
#include <iostream>
#include <utility>

namespace {

constexpr GLuint group_size = 64;
constexpr GLuint groups_born_per_frame = 8;

struct Spark {
    std::array<float, 2> position;
    std::array<float, 2> velocity;
};

constexpr const char* spark_source = R"(
struct Spark { vec2 position; vec2 velocity; };
ISOMARCH_APPEND_BUFFER(living, Spark, 0)
ISOMARCH_APPEND_BUFFER(survivors, Spark, 1)
)";

constexpr const char* emit_source = R"(
layout(location = 0) uniform float time;
layout(std430, binding = 2) readonly buffer Starts { uint starts[]; };
layout(std430, binding = 3) readonly buffer Total { uint total_flow; };
void main() {
    float index = float(ISOMARCH_ITEM_INDEX);
    vec3 random = fract(sin(index * vec3(12.9, 78.2, 37.7) + fract(time * 7.3) * 99.0) * 4375.85);
    // Each nozzle owns a stretch of the total, as long as its flow.
    uint ticket = uint(random.x * float(total_flow));
    int nozzle = 0;
    while (nozzle + 1 < starts.length() && starts[nozzle + 1] <= ticket)
        ++nozzle;
    float x = 1.6 * (float(nozzle) + 0.5) / float(starts.length()) - 0.8;
    living_append(true, Spark(vec2(x, -1.0), vec2(0.16 * random.y - 0.08, 2.0 + 0.7 * random.z)));
})";

constexpr const char* move_source = R"(
void main() {
    Spark spark;
    bool found = living_consume(true, spark);
    spark.velocity.y -= 2.0 / 60.0;
    spark.position += spark.velocity / 60.0;
    survivors_append(found && spark.position.y > -1.0, spark);
})";

constexpr const char* vertex_source = R"(
layout(location = 0) in vec4 spark;
out float heat;
void main() {
    gl_Position = vec4(spark.xy, 0.0, 1.0);
    heat = 0.5 + 0.2 * spark.w;
})";

constexpr const char* fragment_source = R"(
in float heat;
out vec4 color;
void main() { color = vec4(0.4 + heat, heat, heat * heat * heat, 1.0); })";

void bind_storage(GLuint binding, const isomarch::BufferSlice& slice) {
    glBindBufferRange(GL_SHADER_STORAGE_BUFFER, binding, slice.buffer, GLintptr(slice.offset),
                      GLsizeiptr(slice.size));
}

void example(Window& window) {
    const auto gpu = isomarch::Context::attach(glfwGetProcAddress);
    isomarch::AppendBuffer living(gpu, sizeof(Spark), 100'000);
    isomarch::AppendBuffer survivors(gpu, sizeof(Spark), 100'000);
    isomarch::PrefixSum sum(gpu);

    const std::string prelude = isomarch::append_glsl(gpu) +
                                "layout(local_size_x = " + std::to_string(group_size) + ") in;" +
                                spark_source;
    const GLuint emit = build_program({{GL_COMPUTE_SHADER, prelude + emit_source}});
    const GLuint move = build_program({{GL_COMPUTE_SHADER, prelude + move_source}});
    const GLuint draw =
        build_program({{GL_VERTEX_SHADER, vertex_source}, {GL_FRAGMENT_SHADER, fragment_source}});

    std::array<GLuint, 12> flows{};
    isomarch::BufferSlice nozzles{.size = sizeof(flows)};
    glCreateBuffers(1, &nozzles.buffer);
    glNamedBufferStorage(nozzles.buffer, sizeof(flows), nullptr, GL_DYNAMIC_STORAGE_BIT);
    bind_storage(2, nozzles);
    bind_storage(3, sum.total());

    GLuint vertex_array = 0;
    glCreateVertexArrays(1, &vertex_array);
    glBindVertexArray(vertex_array);
    glEnableVertexAttribArray(0);
    glVertexAttribFormat(0, 4, GL_FLOAT, GL_FALSE, 0);

    while (window.next_frame()) {
        for (std::size_t i = 0; i < flows.size(); ++i)
            flows[i] = GLuint(100 + 100 * std::sin(0.7F * float(i) - 2 * window.time()));
        glNamedBufferSubData(nozzles.buffer, 0, sizeof(flows), flows.data());
        sum.run(nozzles, nozzles);

        glBindBufferBase(GL_SHADER_STORAGE_BUFFER, 0, living.buffer());
        glBindBufferBase(GL_SHADER_STORAGE_BUFFER, 1, survivors.buffer());
        glUseProgram(emit);
        glUniform1f(0, window.time());
        glDispatchCompute(groups_born_per_frame, 1, 1);

        living.write_commands({.group_size = group_size});
        glUseProgram(move);
        glBindBuffer(GL_DISPATCH_INDIRECT_BUFFER, living.buffer());
        glDispatchComputeIndirect(GLintptr(living.dispatch_command().offset));
        std::swap(living, survivors);

        living.write_commands();
        glUseProgram(draw);
        glBindVertexBuffer(0, living.buffer(), GLintptr(living.items().offset), sizeof(Spark));
        glBindBuffer(GL_DRAW_INDIRECT_BUFFER, living.buffer());
        glDrawArraysIndirect(GL_POINTS, as_pointer(living.draw_command().offset));
    }
    std::cout << living.read_counts().items << " sparks alive\n";
}

} // namespace

int main(int argc, char** argv) {
    return run_in_window(argc, argv, example);
}
