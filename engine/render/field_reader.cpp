#include "engine/render/field_reader.hpp"

#include "engine/field/field_state.hpp"

#include <utility>

namespace isomarch::render {

FieldReader::FieldReader(Context context, std::string name, std::string_view source)
    : context_(std::move(context)), name_(std::move(name)), source_(source),
      job_(gl::device_of(context_), "field reader") {}

const gl::Program& FieldReader::bind(gl::Scope& scope, const Field& field,
                                     const ExtractOptions& options) {
    auto& samples = detail::Access::state(field);
    require_same_context(context_, samples.context);
    const march::Source source =
        samples.source_for(options.level, options.inside.value_or(field.info().inside));

    march::Job job{};
    job.field_size = source.field_size;
    job.first_inside = source.threshold.first_inside;
    job.last_inside = source.threshold.last_inside;
    job.usual_level.x = float(source.threshold.level * march::usual_scale);

    gl::Device& device = gl::device_of(context_);
    const gl::BufferRange job_range = job_.set(gl::bytes_of(job));
    scope.bind_range(GL_UNIFORM_BUFFER, march::job_binding, job_range);
    scope.provide({{"Boxes", job_range}}); // Declared beside the job, and never read.
    march::bind_samples(scope, device, source);
    return gl::compute_program(device, name_, source_, march::sampler_defines(source));
}

} // namespace isomarch::render
