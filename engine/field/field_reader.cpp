#include "engine/field/field_reader.hpp"

#include "engine/field/field_state.hpp"

#include <utility>

namespace isomarch {

FieldReader::FieldReader(Context context, std::string name, std::string_view source,
                         bool reads_values)
    : context_(std::move(context)), name_(std::move(name)), source_(source),
      reads_values_(reads_values), job_(gpu::device_of(context_), "field reader") {}

const gpu::Program& FieldReader::bind(gpu::Commands& commands, const Field& field,
                                      const ExtractOptions& options) {
    auto& samples = detail::Access::state(field);
    require_same_context(context_, samples.context);
    const march::Source source =
        samples.source_for(options.level, options.inside.value_or(field.info().inside),
                           reads_values_ ? Need::all_values : Need::all_sides);

    const gpu::BufferRange job = job_.set(gpu::bytes_of(march::job_for_samples(source)));
    commands.bind_uniform_block(march::job_binding, job);
    commands.provide({{"Boxes", job}}); // Declared beside the job, and never read.
    march::bind_samples(commands, source);
    return march::program_for_samples(gpu::device_of(context_), name_, source_, source);
}

} // namespace isomarch
