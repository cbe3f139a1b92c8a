#include "engine/jobs/input/input.hpp"

#include "compute/base/pieces.hpp"
#include "compute/base/system/utf8.hpp"
#include "engine/core/regions.hpp"
#include "engine/core/report.hpp"
#include "engine/io/files/input_file.hpp"
#include "engine/io/files/text.hpp"
#include "engine/jobs/input/reading.hpp"
#include "engine/jobs/input/sources.hpp"

#include <isomarch/mesh_file.hpp>

#include <algorithm>
#include <cmath>
#include <utility>

namespace isomarch::jobs {
namespace {

/// Thins out the finest axis first, so that what is left is about as fine every way.
Int3 stride_within(const VolumeInfo& info, const SampleLimits& limits) {
    const Int3& size = info.grid.size;
    const Double3 spacing = info.grid.to_world.spacing();
    Int3 stride{};
    for (int axis = 0; axis < 3; ++axis)
        stride[axis] = int(pieces_covering<std::int64_t>(size[axis], std::max(limits.side, 2)));
    const auto kept = [&](int axis) {
        return pieces_covering<std::uint64_t>(size[axis], stride[axis]);
    };
    const auto step = [&](int axis) {
        return kept(axis) > 2 ? spacing[axis] * stride[axis] : HUGE_VAL;
    };
    while (kept(0) * kept(1) * kept(2) * size_of(info.type) > limits.bytes) {
        const int finest = std::ranges::min({0, 1, 2}, {}, step);
        if (kept(finest) <= 2)
            break;
        ++stride[finest];
    }
    return stride;
}

} // namespace

const Segment* InputNotes::segment(std::optional<LabelValue> label) const {
    const auto found = std::ranges::find_if(
        segments, [&](const Segment& named) { return label == LabelValue(named.label); });
    return found == segments.end() ? nullptr : &*found;
}

InputKind kind_of(const std::filesystem::path& path) {
    const auto is_ending = [&](std::string_view ending) { return io::has_ending(path, ending); };
    if (std::ranges::any_of(glsl_endings, is_ending))
        return InputKind::glsl;
    return std::ranges::any_of(model_extensions(), is_ending) ? InputKind::model
                                                              : InputKind::volume;
}

std::string file_name(const std::filesystem::path& path) {
    const std::filesystem::path full = path.empty() ? path : absolute(path).lexically_normal();
    return utf8((full.has_filename() ? full : full.parent_path()).filename());
}

VolumeSource with_steps(VolumeSource source, const InputOptions& options,
                        const Progress& progress) {
    if (options.label)
        source = masked(source, *options.label, options.gaps());
    return options.blur != 0 ? blurred(source, options.blur, progress) : source;
}

Input load_input(const std::filesystem::path& path, const InputOptions& options,
                 const Progress& progress) {
    if (kind_of(path) == InputKind::glsl) {
        report(progress, "reading", 0);
        return {.path = path,
                .glsl = io::naming_file(path, [&] { return io::read_text_file(path); })};
    }
    OpenInput open = open_input(path, options, progress);
    restrict_input(open, options);
    const VolumeSource& source = open.source;
    InputOptions steps = options;
    steps.label = labels_to_mesh(source.info, options);
    const VolumeSource quiet = with_steps(source, steps);
    Input input{.path = path,
                .stride = stride_within(quiet.info, options.limits),
                .full_size = source.info.grid.size,
                .label = steps.label,
                .notes = open.notes};
    input.volume = input.is_reduced()
                       ? read_every(quiet, input.stride, progress)
                       : with_steps(source, steps, progress).read(whole(source.info.grid));
    return input;
}

FieldShader compile_input(const Context& context, const Input& input, const InputOptions& options) {
    FieldShader shader(context, input.glsl, {utf8(input.path), options.entry, options.lipschitz});
    for (const auto& [name, value] : options.uniforms)
        shader.set(name, value);
    return shader;
}

Grid sampling_grid(const FieldShader& shader, const InputOptions& options) {
    const bool finds = options.finds_bounds && !options.bounds;
    return Grid::dividing(finds ? find_bounds(shader, options.offset)
                                : options.bounds.value_or(shader.bounds()),
                          options.resolution);
}

OpenField open_field(const Context& context, const Input& input, const InputOptions& options) {
    if (input.volume)
        return {Field(context, *input.volume), std::nullopt};
    FieldShader shader = compile_input(context, input, options);
    Field field(context, shader, sampling_grid(shader, options));
    return {std::move(field), std::move(shader)};
}

std::optional<double> fixed_level(InputKind kind, bool is_mask) {
    if (is_mask)
        return mask_level;
    return kind == InputKind::volume ? std::nullopt : std::optional(0.0);
}

double default_level(const Input& input, const Histogram& values) {
    const std::optional fixed = fixed_level(kind_of(input.path), input.label.has_value());
    return fixed ? *fixed : suggest_level(values);
}

} // namespace isomarch::jobs
