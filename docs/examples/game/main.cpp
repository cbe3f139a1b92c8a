// A small game. The player walks to the cursor's side on the world's colliders, digs with the left
// mouse button and stops with the right. It is saved in game.isoworld, so the holes are there after
// a restart. The first run digs one to start in.
#include "colliders.hpp"
#include "host.hpp"

#include <isomarch/renderer.hpp>
#include <isomarch/world_file.hpp>

#include <cmath>
#include <iostream>

namespace {

constexpr const char* fill_source = R"(
float fill(ivec3 chunk_origin, vec3 local, out uint material) {
    vec2 p = (vec2(chunk_origin.xz & 1023) + local.xz) * radians(360.0) / 1024.0;
    float depth = 14.0 * sin(3.0 * p.x) * sin(2.0 * p.y) + 1.5 * sin(17.0 * p.x + 13.0 * p.y) - float(chunk_origin.y) - local.y;
    material = depth < 1.5 * float(isomarch_step) ? 0u : depth < 3.0 ? 1u : 2u;
    return -depth;
})";

constexpr double seconds_per_frame = 1.0 / 60;
constexpr double highest_step = 0.6;

struct Player {
    void walk(const Colliders& colliders, double speed) {
        const glm::dvec3 ahead = feet + speed * seconds_per_frame * facing();
        if (const auto ground = colliders.ground_below(ahead + glm::dvec3(0, highest_step, 0))) {
            fall_speed = *ground < feet.y ? fall_speed + 9.8 * seconds_per_frame : 0;
            feet = {ahead.x, std::max(*ground, feet.y - fall_speed * seconds_per_frame), ahead.z};
        }
    }

    glm::dvec3 facing() const { return {std::sin(heading), 0, -std::cos(heading)}; }
    isomarch::Double3 at(double ahead, double above) const {
        const glm::dvec3 point = feet + ahead * facing();
        return {point.x, point.y + above, point.z};
    }

    glm::dvec3 feet{0};
    double heading = 0;
    double fall_speed = 0;
};

void example(Window& window) {
    const auto gpu = isomarch::Context::attach(glfwGetProcAddress);
    const auto file = isomarch::open_world_file("game.isoworld");
    const bool is_new = !file->identity();
    isomarch::World world(gpu, {.fill = fill_source,
                                .spacing = 0.5,
                                .levels = 5,
                                .within = {{{-1e6, -16, -1e6}, {1e6, 16, 1e6}}},
                                .gpu_budget = 128 << 20,
                                .storage = file});
    isomarch::Renderer renderer(gpu);
    Colliders colliders;
    Player player;
    const auto follow_player = [&] {
        world.follow({player.at(0, 0), 300, gpu.is_software() ? 0.3 : 2});
        world.collide_around(player.at(0, 0), 8);
    };

    // A loading screen would wait here.
    follow_player();
    do
        colliders.update(world, world.finish());
    while (!colliders.are_whole());
    player.feet.y = colliders.ground_below({0, 16, 0}).value_or(0);
    std::cout << "The ground at the start is at " << std::lround(player.feet.y) << " m\n";
    if (is_new)
        world.edit(isomarch::SphereBrush{player.at(0, 3), 5}, {.measures = true});

    double rock = 0;
    for (int frame = 0; window.next_frame(); ++frame) {
        player.heading += 0.04 * window.cursor().x;
        if (colliders.are_whole())
            player.walk(colliders, window.is_pressed(GLFW_MOUSE_BUTTON_RIGHT) ? 0 : 4);
        if (window.is_pressed(GLFW_MOUSE_BUTTON_LEFT) && frame % 6 == 0)
            world.edit(isomarch::SphereBrush{player.at(2, 1.5 + window.cursor().y), 2},
                       {.measures = true});
        if (frame % 600 == 599)
            world.request_save();

        follow_player();
        isomarch::WorldStatus status = world.update();
        colliders.update(world, status);
        for (isomarch::RemovedVolume& dug : status.removed)
            rock += dug.by_material[2];
        if (!status.storage_error.empty())
            std::cerr << status.storage_error << '\n';
        renderer.draw(world.buffers(), world.to_world(),
                      {.position = player.at(0, 1.7),
                       .target = player.at(4, 1),
                       .field_of_view = 60,
                       .far_distance = 300},
                      {.coloring = isomarch::Coloring::materials});
    }
    world.request_save();
    world.finish();
    std::cout << "Saved, after digging " << std::lround(rock) << " cubic metres of rock\n";
}

} // namespace

int main(int argc, char** argv) {
    return run_in_window(argc, argv, example);
}
