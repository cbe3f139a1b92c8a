#include "engine/cli/bench/workloads.hpp"

#include "engine/cli/bench/volumes.hpp"
#include "engine/cli/bench/workloads.glsl.hpp"

#include <isomarch/volume_file.hpp>

namespace isomarch::bench {
namespace {

Workload sampled(const std::string& name, const std::string& entry, const Int3& size, double level,
                 int periods = 0) {
    const auto make_field = [=](const Context& context) {
        FieldShader shader(context, shaders::workloads_glsl, {.entry = entry});
        if (periods != 0)
            shader.set("periods", periods);
        const Double3 step{1.0 / size[0], 1.0 / size[1], 1.0 / size[2]};
        const Double3 first{step[0] / 2, step[1] / 2, step[2] / 2};
        return Field(context, shader, {size, Affine::from_spacing(step, first)});
    };
    return {name, make_field, level, level + 0.001};
}

Workload also_for_cpu(Workload workload, Volume (*make_volume)(int), int size) {
    constexpr int largest_size = 512;
    if (size <= largest_size)
        workload.make_volume = [=] { return make_volume(size); };
    return workload;
}

Workload uploaded(const std::string& name, const std::function<Volume()>& make_volume, double level,
                  double nearby_level) {
    const auto make_field = [=](const Context& context) { return Field(context, make_volume()); };
    return {name, make_field, level, nearby_level, make_volume};
}

Workload sphere(int size) {
    return also_for_cpu(sampled("sphere-" + std::to_string(size), "sphere", {size, size, size}, 0),
                        sphere_volume, size);
}

Workload gyroid(int size) {
    return also_for_cpu(
        sampled("gyroid-" + std::to_string(size), "gyroid", {size, size, size}, 0.1, size / 64),
        gyroid_volume, size);
}

Workload noise(int size) {
    return sampled("noise-" + std::to_string(size), "white_noise", {size, size, size}, 0);
}

Workload integer_gyroid(int size) {
    return uploaded(
        "gyroid-" + std::to_string(size) + "-int16", [size] { return integer_gyroid_volume(size); },
        2000, 2020);
}

} // namespace

std::vector<Workload> standard_workloads(bool small, const std::filesystem::path& brain) {
    if (small)
        return {sphere(128), gyroid(64)};
    const auto load_brain = [brain] { return load_volume(brain); };
    return {sphere(512),  gyroid(512),
            gyroid(256),  uploaded("brain", load_brain, 60.5, 61.5),
            gyroid(64),   sphere(1024),
            gyroid(1024), integer_gyroid(512),
            noise(256),   sampled("gyroid-509x511x513", "gyroid", {509, 511, 513}, 0.1, 8)};
}

} // namespace isomarch::bench
