#include "viewer/model/compare/sweep.hpp"

#include "compute/base/fail.hpp"
#include "engine/jobs/input/sources.hpp"

#include <fmt/ranges.h>

#include <algorithm>

namespace isomarch::viewer {
namespace {

/// Resolutions for GLSL, and steps between samples for a volume.
std::vector<int> settings_for(const Context& context, const Document& document) {
    if (!document.is_glsl())
        return {8, 6, 4, 3, 2, 1};
    if (context.is_software())
        return {32, 48, 64, 96, 128};
    return {64, 96, 128, 192, 256, 384, 512};
}

Field field_for(const Context& context, const Document& document, int setting) {
    if (const auto& volume = document.input.volume)
        return {context, jobs::read_every(source_of(*volume), {setting, setting, setting}, {})};
    jobs::InputOptions options = document.options;
    options.resolution = setting;
    return jobs::open_field(context, document.input, options).field;
}

SweepPoint measure(const Context& context, const Field& field, const SurfaceChoice& choice,
                   Method method) {
    Surface surface(context, {.method = method});
    const SurfaceStatus mesh = surface.extract(field, choice.options(ExtractMode::exact));
    const jobs::TimingOptions runs =
        context.is_software() ? jobs::TimingOptions{3, 0} : jobs::TimingOptions{15, 60};
    const jobs::Timing timing = jobs::time_gpu(context, runs, [&] {
        jobs::forget_earlier_extractions(field);
        surface.extract(field, choice.options());
    });
    return {method, field.grid().size, timing.gpu, mesh};
}

void unless_too_large(const std::function<void()>& work) {
    try {
        work();
    } catch (const Error& error) {
        if (error.code() != ErrorCode::too_large)
            throw;
    }
}

} // namespace

int SweepPoint::resolution() const {
    return std::ranges::max(size);
}

std::string Sweep::csv() const {
    std::string text = "method,nx,ny,nz,gpu_ms,gpu_ms_q1,gpu_ms_q3,vertices,triangles,bytes\n";
    for (const SweepPoint& point : points)
        text += fmt::format("{},{},{:.5g},{:.5g},{:.5g},{},{},{}\n", name(point.method),
                            fmt::join(point.size, ","), point.time.median, point.time.low,
                            point.time.high, point.mesh.vertices, point.mesh.triangles,
                            point.mesh.mesh_bytes + point.mesh.working_bytes);
    return text;
}

Sweep run_sweep(const Context& context, const Document& document, const SurfaceChoice& choice,
                const Progress& progress) {
    Sweep sweep{context.renderer()};
    const std::vector<int> settings = settings_for(context, document);
    const auto total = double(settings.size() * all_methods.size());
    for (const int setting : settings)
        unless_too_large([&] {
            const Field field = field_for(context, document, setting);
            for (const Method method : all_methods) {
                const std::string stage =
                    fmt::format("{} at {}", name(method), std::ranges::max(field.grid().size));
                if (!progress(stage, double(sweep.points.size()) / total))
                    fail(ErrorCode::cancelled, "the sweep was cancelled");
                unless_too_large(
                    [&] { sweep.points.push_back(measure(context, field, choice, method)); });
            }
        });
    return sweep;
}

} // namespace isomarch::viewer
