#include "engine/app/samples.hpp"

#include "engine/core/regions.hpp"
#include "engine/core/validate.hpp"
#include "engine/extract/gpu_tiles.hpp"
#include "engine/geometry/label_parts.hpp"

namespace isomarch::app {

Samples::Samples(const ExportJob& job, LazyContext& context, const Progress& progress)
    : slab_bytes_(job.memory_limit / 8), progress_(&progress) {
    InputOptions options = job.input_options;
    options.offset = job.level.value_or(0);
    if (job.kind() == InputKind::glsl) {
        const Input input = job.glsl.empty() ? load_input(job.input, options, progress)
                                             : Input{.path = job.input, .glsl = job.glsl};
        shader_ = std::make_unique<FieldShader>(compile_input(context.get(), input, options));
        source_ = source_of(*shader_, sampling_grid(*shader_, options));
        validate(source_.info);
    } else {
        source_ = open_source(job.input, options, progress);
    }
    if (options.crop)
        source_ = cropped(source_, *options.crop);
    // A small file is read once, however often the job goes through it.
    if (!shader_ && byte_count(source_.info) <= slab_bytes_)
        source_ = source_of(source_.read(whole(source_.info.grid)));
}

Histogram Samples::histogram() const {
    return isomarch::histogram(slabs_of(source_, slab_bytes_, *progress_));
}

std::vector<Label> Samples::labels() const {
    return isomarch::labels(slabs_of(source_, slab_bytes_, *progress_));
}

} // namespace isomarch::app
