#include "engine/jobs/export/extractor.hpp"

#include "compute/base/fail.hpp"
#include "engine/cpu/cpu_tiles.hpp"
#include "engine/extract/gpu_tiles.hpp"

#include <isomarch/sharpen.hpp>

namespace isomarch::jobs {
namespace {

/// A file or the welder can be too large as well, but only the GPU's errors name the device.
bool is_from(const Context& gpu, const Error& error) {
    using enum ErrorCode;
    if (error.code() == too_large)
        return std::string_view(error.what()).find(gpu.renderer()) != std::string_view::npos;
    return error.code() == device_lost || error.code() == no_device || error.code() == shader;
}

} // namespace

Extractor::Extractor(const ExportJob& job, LazyContext& context)
    : job_(job), context_(context), on_cpu_(chooses_cpu()) {}

bool Extractor::is_free_to_use_cpu() const {
    return job_.device == Device::automatic && job_.gpu == GpuChoice{} &&
           job_.method == Method::scan && job_.kind() != InputKind::glsl;
}

/// The CPU is done with a volume before a GPU has started and has its samples; see
/// docs/performance.md. It is also far faster than a software renderer.
bool Extractor::chooses_cpu() {
    const bool has_gpu = context_.is_started() && !context_.get().is_software();
    return job_.device == Device::cpu || job_.combines_labels() ||
           (is_free_to_use_cpu() && !has_gpu);
}

std::unique_ptr<TileMesher> Extractor::make_mesher(const Samples& samples,
                                                   const InputOptions& steps,
                                                   const Progress& progress) {
    if (!on_cpu_ && samples.shader() != nullptr && steps.mask.empty() && !steps.crop &&
        steps.blur == 0)
        return gpu_tile_mesher(*samples.shader(), samples.source().info.grid, job_.method);
    VolumeSource source = with_steps(samples.source(), steps, progress);
    return on_cpu_ ? cpu_tile_mesher(std::move(source))
                   : gpu_tile_mesher(context_.get(), std::move(source), job_.method);
}

OutputMesh Extractor::surface(const Samples& samples, const InputOptions& steps,
                              ExtractOptions options, const Progress& progress) {
    options.cap = job_.has_cap();
    options.missing = steps.gaps();
    OutputMesh output{[this, &samples, &steps, options, &progress](const TileSink& sink) {
        extract(samples, steps, options, progress, sink);
    }};
    if (job_.sharp)
        output.sharpen = [&samples, options, &progress](Mesh mesh) {
            return sharpen(std::move(mesh), samples.probe(), samples.source().info.grid, options,
                           progress);
        };
    return output;
}

void Extractor::extract(const Samples& samples, const InputOptions& steps,
                        const ExtractOptions& options, const Progress& progress,
                        const TileSink& sink) {
    // Once the first tile is done, the blurring of the others counts as meshing.
    double meshed = 0;
    const Progress meshing = [&](std::string_view stage, double fraction) {
        return progress(stage, meshed = fraction);
    };
    const Progress blurring = [&](std::string_view stage, double fraction) {
        return meshed > 0 ? progress("meshing", meshed) : progress(stage, fraction);
    };
    const bool makes_copies =
        steps.label || !steps.mask.empty() || steps.blur > 0 || job_.kind() == InputKind::model;
    const int copies = makes_copies ? 3 : 1;
    const int shares = job_.finish.tolerance > 0 ? tolerance_room : copies;
    const std::uint64_t memory = job_.memory_limit - job_.held_bytes();
    try {
        mesh_tiles(*make_mesher(samples, steps, blurring), options,
                   {.memory_limit = memory / shares, .progress = meshing}, sink);
    } catch (const Error& error) {
        if (on_cpu_ || !is_free_to_use_cpu() || !is_from(context_.get(), error))
            throw;
        throw GpuFailure(error.what());
    }
}

void Extractor::describe(ExportReport& report) {
    report.gpu_failure = gpu_failure_;
    report.device = on_cpu_ ? std::string(name(Device::cpu)) : context_.get().renderer();
    report.backend = on_cpu_ ? std::nullopt : std::optional(context_.get().backend());
}

} // namespace isomarch::jobs
