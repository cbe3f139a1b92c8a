#include "engine/jobs/export/samples.hpp"

#include "compute/base/fail.hpp"
#include "engine/core/regions.hpp"
#include "engine/core/report.hpp"
#include "engine/core/validate.hpp"
#include "engine/core/volume/volume_source.hpp"
#include "engine/extract/gpu_tiles.hpp"

#include <algorithm>
#include <cmath>

namespace isomarch::jobs {
namespace {

/// Tiles could go on for ever, but a larger grid is a slip of the finger rather than a job.
void check_sampling(const Grid& grid) {
    constexpr int longest_cube = 16384;
    const auto [x, y, z] = grid.size;
    if (double(x) * y * z > std::pow(longest_cube, 3))
        fail(ErrorCode::too_large,
             "a grid of {} x {} x {} is too large: a field is sampled at most {}^3 times; lower "
             "`InputOptions::resolution`",
             x, y, z, longest_cube);
}

} // namespace

Samples::Samples(const ExportJob& job, LazyContext& context, const Progress& progress)
    : slab_bytes_(job.memory_limit / 8), progress_(&progress) {
    InputOptions options = job.input_options;
    options.read.max_kept_bytes = job.memory_limit / 4;
    const Level outermost = job.levels.empty() ? job.level.value_or(0)
                                               : std::ranges::max(job.levels, {}, &Level::number);
    options.offset = outermost.kind == Level::Kind::value ? outermost.number : 0;
    if ((job.all_labels || job.combines_labels()) && !options.label)
        options.label = LabelSet::nonzero();
    VolumeSource& source = input_.source;
    if (job.kind() == InputKind::glsl) {
        const Input input = job.glsl.empty() ? load_input(job.input, options, progress)
                                             : Input{.path = job.input, .glsl = job.glsl};
        report(progress, "starting the GPU", 0);
        const Context& gpu = context.get();
        report(progress, "compiling", 0);
        shader_ = std::make_unique<FieldShader>(compile_input(gpu, input, options));
        if (options.finds_bounds)
            report(progress, "finding the bounds", 0);
        source = source_of(*shader_, sampling_grid(*shader_, options));
    } else {
        input_ = open_input(job.input, options, progress);
    }
    if (job.kind() != InputKind::volume)
        check_sampling(source.info.grid);
    validate(source.info);
    restrict_input(input_, options);
}

void Samples::load() {
    VolumeSource& source = input_.source;
    if (shader_)
        return;
    if (byte_count(source.info) <= slab_bytes_)
        source = in_memory(source);
    else
        source.read({{}, {1, 1, 1}});
}

} // namespace isomarch::jobs
