#include <isomarch/prefix_sum.hpp>
#include <isomarch/renderer.hpp>
#include <isomarch/terrain.hpp>

#include <iostream>

int main() try {
    const auto gpu = isomarch::Context::headless();
    // Making these shows that their modules are linked.
    const isomarch::PrefixSum sum(gpu);
    const isomarch::Renderer renderer(gpu);
    const isomarch::Terrain terrain(gpu);

    const isomarch::Volume dot({.size = {1, 1, 1}}, std::vector{1.0F});
    isomarch::Surface surface(gpu);
    std::cout << surface.extract({gpu, dot}, {.cap = true}).triangles << " triangles\n";
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
