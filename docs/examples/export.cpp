// Meshes a scan and saves its surface, with no window.
#include <isomarch/histogram.hpp>
#include <isomarch/mesh_file.hpp>
#include <isomarch/surface.hpp>
#include <isomarch/volume_file.hpp>

#include <iostream>

int main(int argc, char** argv) try {
    if (argc != 3) {
        std::cerr << "usage: export SCAN OUT.obj\n";
        return 2;
    }
    const isomarch::Volume scan = isomarch::load_volume(argv[1]);
    const double level = isomarch::suggest_level(isomarch::histogram(scan));

    const auto gpu = isomarch::Context::headless();
    const isomarch::Field field(gpu, scan);
    isomarch::Surface surface(gpu);
    const auto status = surface.extract(field, {.level = level, .cap = true});
    isomarch::save_mesh(surface.read(), argv[2]);
    std::cout << status.triangles << " triangles at level " << level << '\n';
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
