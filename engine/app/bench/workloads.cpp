#include "engine/app/bench/workloads.hpp"

#include "engine/app/bench/workloads.glsl.hpp"

#include <isomarch/volume_file.hpp>

#include <cmath>
#include <numbers>

namespace isomarch::app {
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

Workload sphere(int size) {
    return sampled("sphere-" + std::to_string(size), "sphere", {size, size, size}, 0);
}

Workload gyroid(int size) {
    return sampled("gyroid-" + std::to_string(size), "gyroid", {size, size, size}, 0.1, size / 64);
}

Workload noise(int size) {
    return sampled("noise-" + std::to_string(size), "white_noise", {size, size, size}, 0);
}

/// The same gyroid times 20,000, in 16-bit integers.
Workload integer_gyroid(int size) {
    const auto make_field = [size](const Context& context) {
        std::vector<double> sine;
        std::vector<double> cosine;
        for (int i = 0; i < size; ++i) {
            sine.push_back(std::sin(2 * std::numbers::pi * (i + 0.5) / 64));
            cosine.push_back(std::cos(2 * std::numbers::pi * (i + 0.5) / 64));
        }
        const Grid grid{{size, size, size}};
        std::vector<std::int16_t> samples;
        samples.reserve(grid.sample_count());
        for (int z = 0; z < size; ++z)
            for (int y = 0; y < size; ++y)
                for (int x = 0; x < size; ++x)
                    samples.push_back(std::int16_t(
                        20000 * (sine[x] * cosine[y] + sine[y] * cosine[z] + sine[z] * cosine[x])));
        return Field(context, Volume(grid, samples));
    };
    return {"gyroid-" + std::to_string(size) + "-int16", make_field, 2000, 2020};
}

} // namespace

std::vector<Workload> standard_workloads(bool small, const std::filesystem::path& brain) {
    if (small)
        return {sphere(128), gyroid(64)};
    const auto load_brain = [brain](const Context& context) {
        return Field(context, load_volume(brain));
    };
    return {sphere(512),  gyroid(512),
            gyroid(256),  {"brain", load_brain, 60.5, 61.5},
            gyroid(64),   sphere(1024),
            gyroid(1024), integer_gyroid(512),
            noise(256),   sampled("gyroid-509x511x513", "gyroid", {509, 511, 513}, 0.1, 8)};
}

} // namespace isomarch::app
