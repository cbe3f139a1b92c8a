#include "engine/cli/bench/sections/sparse_bench.hpp"

#include "compute/base/fail.hpp"
#include "data/caves.glsl.hpp"
#include "data/metaballs.glsl.hpp"
#include "data/part.glsl.hpp"
#include "engine/cli/bench/fingerprint.hpp"

#include <isomarch/extract_in_tiles.hpp>

namespace isomarch::bench {
namespace {

struct Animation {
    std::string_view name;
    std::string_view source;
    const char* uniform;
    /// It alternates between these.
    std::array<double, 2> values;
    double lipschitz;
};

constexpr std::array animations{
    Animation{"metaballs", fields::metaballs_glsl, "time", {3, 3.02}, 1},
    Animation{"part", fields::part_glsl, "bore", {30, 30.1}, 3.2},
    Animation{"caves", fields::caves_glsl, "peaks", {0.6, 0.61}, 2.5}};

struct AnimationRun {
    jobs::Timing timing;
    std::uint64_t triangles;
    std::uint32_t fingerprint;
};

AnimationRun time_animation(const Context& context, const Animation& animation, int resolution,
                            double lipschitz, const jobs::TimingOptions& options) {
    FieldShader shader(context, animation.source, {.lipschitz = lipschitz});
    Field field(context, shader, Grid::dividing(shader.bounds(), resolution));
    Surface surface(context);
    const auto show = [&](std::size_t frame, ExtractMode mode) {
        shader.set(animation.uniform, animation.values[frame % 2]);
        field.update(shader);
        return surface.extract(field, {.mode = mode}).triangles;
    };
    show(0, ExtractMode::exact);
    std::size_t frame = 0;
    const jobs::Timing timing =
        jobs::time_gpu(context, options, [&] { show(++frame, ExtractMode::per_frame); });
    const std::uint64_t triangles = show(0, ExtractMode::exact);
    return {timing, triangles, fingerprint(surface)};
}

} // namespace

std::vector<Figures> bench_animation(const Context& context, const jobs::TimingOptions& options) {
    const int resolution = context.is_software() ? 48 : 512;
    std::vector<Figures> figures;
    for (const Animation& animation : animations) {
        const AnimationRun all = time_animation(context, animation, resolution, 0, options);
        const AnimationRun near =
            time_animation(context, animation, resolution, animation.lipschitz, options);
        if (all.fingerprint != near.fingerprint)
            fail(ErrorCode::bad_data, "a Lipschitz bound changes the mesh of {}", animation.name);
        figures.push_back(
            {formatted("{} at {}, bound {}", animation.name, resolution, animation.lipschitz),
             {{"triangles", double(all.triangles)},
              {"unbounded_gpu_ms", all.timing.gpu.median},
              {"gpu_ms", near.timing.gpu.median},
              {"cpu_ms", near.timing.cpu_ms},
              {"times_as_fast", all.timing.gpu.median / near.timing.gpu.median}}});
    }
    return figures;
}

std::vector<Figures> bench_resolution(const Context& context,
                                      const jobs::TimingOptions& /*options*/) {
    const FieldShader shader(context, fields::metaballs_glsl);
    const int least = context.is_software() ? 16 : 512;
    std::vector<Figures> figures;
    double earlier_ms = 0;
    for (int resolution = least; resolution <= 8 * least; resolution *= 2) {
        std::uint64_t triangles = 0;
        const auto mesh = [&] {
            triangles = 0;
            extract_in_tiles(context, shader, Grid::dividing(shader.bounds(), resolution), {},
                             [&](const Mesh& piece) { triangles += piece.triangles.size(); });
        };
        const double wall_ms = jobs::time_cpu({resolution <= 2 * least ? 3 : 1, 0}, mesh).median;
        figures.push_back({formatted("metaballs at {}, in tiles", resolution),
                           {{"triangles", double(triangles)}, {"wall_ms", wall_ms}}});
        if (earlier_ms > 0)
            figures.back().values.emplace_back("times_last", wall_ms / earlier_ms);
        earlier_ms = wall_ms;
    }
    return figures;
}

} // namespace isomarch::bench
