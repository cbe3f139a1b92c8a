// Meshes a moving field within the host's own command buffer, with two frames in flight, and draws
// it indirectly. The other files are what any engine has; only device.cpp has two lines for
// Isomarch.
//
// usage: vulkan_host [FRAMES [LAST_FRAME.ppm]]
#include "frames.hpp"
#include "pipeline.hpp"

#include <isomarch/vulkan.hpp>

#include <glm/ext/matrix_clip_space.hpp>
#include <glm/ext/matrix_transform.hpp>

#include <iostream>
#include <string>

namespace {

constexpr const char* field_source = R"(
uniform float time;
float map(vec3 p) {
    vec3 wave = sin(7.0 * p + time * vec3(1.0, 1.7, 2.3));
    return length(vec2(length(p.xy) - 0.6, p.z)) - 0.25 + 0.1 * wave.x * wave.y * wave.z;
})";

Transforms transforms_for(const isomarch::Affine& to_world, VkExtent2D window) {
    glm::mat4 model(1);
    for (int row = 0; row < 3; ++row)
        for (int column = 0; column < 4; ++column)
            model[column][row] = float(to_world.rows[row][column]);
    glm::mat4 projection =
        glm::perspectiveRH_ZO(0.7F, float(window.width) / float(window.height), 0.1F, 10.0F);
    projection[1][1] *= -1; // Vulkan's y runs down.
    return {model, projection * glm::lookAt(glm::vec3(0.6, 0.6, 3), {}, glm::vec3(0, 1, 0))};
}

/// It needs no barrier: Isomarch ends each call with one.
void draw(VkCommandBuffer commands, const isomarch::vulkan::DrawBuffers& mesh) {
    vkCmdBindVertexBuffers(commands, 0, 1, &mesh.position.buffer, &mesh.position.offset);
    vkCmdBindVertexBuffers(commands, 1, 1, &mesh.normal.buffer, &mesh.normal.offset);
    vkCmdBindIndexBuffer(commands, mesh.index_buffer, 0, mesh.index_type);
    vkCmdDrawIndexedIndirect(commands, mesh.command_buffer, mesh.command_offset, mesh.command_count,
                             mesh.command_stride);
}

void run(std::uint64_t frame_limit, const char* picture) {
    const Device device("Isomarch on Vulkan");
    Frames frames(device);

    const isomarch::Context gpu = isomarch::vulkan::attach({.instance = device.instance,
                                                            .physical_device = device.physical,
                                                            .device = device.handle,
                                                            .queue = device.queue,
                                                            .queue_family = device.queue_family,
                                                            .loader = vkGetInstanceProcAddr});
    isomarch::FieldShader shader(gpu, field_source);
    isomarch::Field field(gpu, shader, isomarch::Grid::dividing(shader.bounds(), 96));
    isomarch::Surface surface(gpu);
    surface.extract(field); // Waits once, so that the buffers have room from the first frame on.

    const isomarch::vulkan::DrawBuffers layout = isomarch::vulkan::buffers(surface);
    const Pipeline pipeline(device, {{{layout.position.format, layout.position.stride},
                                      {layout.normal.format, layout.normal.stride}}});
    const Idler idler(device);

    while (frames.number() != frame_limit && frames.begin()) {
        {
            const isomarch::vulkan::Recording recording(gpu, frames.commands(), frames.timeline(),
                                                        frames.number());
            shader.set("time", float(frames.number()) / 60);
            field.update(shader);
            surface.extract(field, {.mode = isomarch::ExtractMode::per_frame});
        }
        frames.begin_drawing();
        pipeline.bind(frames.commands(), transforms_for(surface.grid().to_world, frames.size()));
        draw(frames.commands(), isomarch::vulkan::buffers(surface));
        frames.end(frames.number() == frame_limit ? picture : nullptr);
    }
    std::cout << surface.status().triangles << " triangles on " << gpu.renderer() << '\n';
}

} // namespace

int main(int argc, char** argv) try {
    run(argc > 1 ? std::stoull(argv[1]) : UINT64_MAX, argc > 2 ? argv[2] : nullptr);
    return 0;
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
