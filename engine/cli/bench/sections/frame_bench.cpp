#include "engine/cli/bench/sections/frame_bench.hpp"

#include "compute/base/fail.hpp"
#include "data/caves.glsl.hpp"
#include "data/gyroid.glsl.hpp"
#include "engine/render/offscreen.hpp"

#include <isomarch/renderer.hpp>

#include <algorithm>

namespace isomarch::bench {
namespace {

Figures time_frames(const Context& context, const jobs::TimingOptions& options,
                    std::string_view name, std::string_view glsl, int resolution) {
    const glm::ivec2 size = context.is_software() ? glm::ivec2(640, 360) : glm::ivec2(1920, 1080);
    const render::Offscreen target(context, size);
    const FieldShader shader(context, glsl);
    Field field(context, shader, Grid::dividing(shader.bounds(), resolution));
    Surface surface(context);
    Occluder occluder(context);
    Renderer renderer(context);
    const Camera camera = Camera::framing(shader.bounds());

    constexpr std::array levels{0.001, 0.0};
    for (const double level : levels)
        surface.extract(field, {.level = level});
    const auto triangles = double(surface.status().triangles);
    const auto draw = [&] {
        target.draw({}, [&] {
            renderer.draw(surface, camera, {.coloring = Coloring::strata, .occluder = &occluder});
        });
    };
    std::size_t frames = 0;
    const auto extract_and_draw = [&] {
        const ExtractOptions next{.level = levels[++frames % 2], .mode = ExtractMode::per_frame};
        surface.extract(field, next);
        occluder.update(field, next);
        draw();
    };

    const jobs::Timing drag = jobs::time_gpu(context, options, extract_and_draw);
    const jobs::Timing full = jobs::time_gpu(context, options, [&] {
        jobs::forget_earlier_extractions(field);
        extract_and_draw();
    });
    const jobs::Timing animated = jobs::time_gpu(context, options, [&] {
        field.update(shader);
        extract_and_draw();
    });
    const jobs::Timing orbit = jobs::time_gpu(context, options, draw);

    const auto is_drawn = [](const render::Pixel& pixel) { return pixel[3] > 0; };
    if (std::ranges::none_of(target.read().pixels, is_drawn) ||
        surface.status().state != SurfaceState::current)
        fail(ErrorCode::bad_data, "the frames of {} did not show its surface", name);
    return {fmt::format("{}-{} at {}x{}", name, resolution, size.x, size.y),
            {{"triangles", triangles},
             {"draw_only_ms", orbit.gpu.median},
             {"level_drag_ms", drag.gpu.median},
             {"full_extract_ms", full.gpu.median},
             {"resample_ms", animated.gpu.median},
             {"cpu_ms", full.cpu_ms}}};
}

} // namespace

std::vector<Figures> bench_frame(const Context& context, const jobs::TimingOptions& options) {
    const auto time = std::bind_front(time_frames, context, options);
    if (context.is_software())
        return {time("caves", fields::caves_glsl, 64)};
    return {time("caves", fields::caves_glsl, 192), time("caves", fields::caves_glsl, 512),
            time("gyroid", fields::gyroid_glsl, 512)};
}

} // namespace isomarch::bench
