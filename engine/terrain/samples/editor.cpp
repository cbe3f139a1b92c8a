#include "engine/terrain/samples/editor.hpp"

#include "compute/base/fail.hpp"
#include "engine/core/math.hpp"
#include "engine/field/field_state.hpp"
#include "engine/terrain/samples/brush.comp.hpp"

#include <cmath>

namespace isomarch::terrain {
namespace {

constexpr std::size_t removed_bytes = material_count * sizeof(uint);

uint stamp_mode(EditMode mode) {
    switch (mode) {
    case EditMode::add: return stamp_adds;
    case EditMode::smooth: return stamp_smooths;
    case EditMode::flatten: return stamp_flattens;
    case EditMode::paint: return stamp_paints;
    case EditMode::subtract: break;
    }
    return stamp_subtracts;
}

vec4 plane_from(const Plane& plane, double spacing, ivec3 zero) {
    const dvec3 normal = glm::normalize(to_glm(plane.normal));
    return {normal, glm::dot(normal, dvec3(zero) - to_glm(plane.point) / spacing)};
}

Stamp stamp_of(const PlacedBrush& brush, const Block& reach, const EditOptions& options) {
    const double step = std::ldexp(1, brush.level);
    const bool gives_material =
        options.strength > 0 && (options.mode == EditMode::add || options.mode == EditMode::paint);
    return {.axes = axes_of(brush.rotation),
            .center = brush.center - dvec3(reach.first),
            .radius = float(brush.radius),
            .half_size = brush.half_size,
            .shape_scale = float(brush.steps_per_shader_unit),
            .size = reach.size(),
            .mode = stamp_mode(options.mode),
            .plane = options.mode == EditMode::flatten
                         ? plane_from(options.plane, brush.spacing, reach.first)
                         : vec4(0),
            // A blur spreads with the square of its step.
            .strength =
                float(options.strength / (options.mode == EditMode::smooth ? step * step : 1)),
            .step = float(step),
            .material = gives_material && options.material ? *options.material : no_material,
            .measures = uint(options.measures && brush.level == 0)};
}

} // namespace

Editor::Editor(Context context, SampleStore& store)
    : context_(std::move(context)), device_(gpu::device_of(context_)), store_(store),
      brush_pass_(gpu::compute_program(device_, "brush", shaders::brush_comp,
                                       gpu::defined_if(store.has_materials(), "MATERIALS"))),
      stamps_(device_, "stamps", 16 * sizeof(Stamp)), samples_(device_), shape_(device_),
      removed_(device_, "removed volume", removed_bytes),
      removed_copies_(device_, "removed volume", 16 * removed_bytes) {}

void Editor::check(const PlacedBrush& brush, const EditOptions& options) const {
    if (std::isnan(options.strength) || options.strength < 0 || options.strength > 1)
        fail(ErrorCode::invalid_argument, "an edit's strength must be from 0 to 1, not {}",
             options.strength);
    if (!store_.has_materials() && (options.mode == EditMode::paint || options.measures))
        fail(ErrorCode::unsupported, "a Terrain has no materials to paint or measure; a World has");
    if (options.mode == EditMode::paint && !options.material)
        fail(ErrorCode::invalid_argument, "painting needs a material");
    if (options.mode == EditMode::flatten) {
        sample_below(to_glm(options.plane.point) / brush.spacing, "the plane's point");
        if (!std::isnormal(glm::length(to_glm(options.plane.normal))))
            fail(ErrorCode::invalid_argument, "a plane's normal must be finite and not zero");
    }
    if (brush.shader)
        require_same_context(context_, brush.shader->context);
}

void Editor::apply(std::span<const PlacedBrush> levels, const EditOptions& options) {
    if (options.measures)
        removed_.clear();
    if (!levels.front().shader && options.mode != EditMode::smooth) {
        apply_at_once(levels, options);
        return;
    }
    // Each level needs the scratch textures to itself.
    for (std::size_t level = 0; level < levels.size(); ++level)
        apply_at_once(levels.subspan(level, 1), options);
}

void Editor::apply_at_once(std::span<const PlacedBrush> levels, const EditOptions& options) {
    std::vector<Block> reaches;
    std::vector<Stamp> stamps;
    for (const PlacedBrush& brush : levels)
        stamps.push_back(stamp_of(brush, reaches.emplace_back(brush.reach()), options));

    const auto commands = device_.record();
    if (levels.front().shader)
        commands->bind_image(shape_unit, sample_shape(levels.front(), reaches.front()));
    if (options.mode == EditMode::smooth) {
        const gpu::Texture& before = samples_.holding(reaches.front().size());
        store_.copy_out(reaches.front(), before);
        commands->bind_image(piece_source_unit, before);
    }
    commands->provide(
        {{"Stamps", stamps_.set(std::as_bytes(std::span(stamps)))}, {"Removed", removed_.whole()}});
    store_.edit(*commands, brush_pass_, reaches);
    if (options.measures)
        commands->barrier(gpu::Use::buffer_transfer);
}

gpu::Readback Editor::removed() {
    gpu::Readback copy = removed_copies_.take(removed_bytes);
    copy.copy_from(removed_.whole());
    copy.send();
    return copy;
}

const gpu::Texture& Editor::sample_shape(const PlacedBrush& brush, const Block& reach) {
    const gpu::Texture& texture = shape_.holding(reach.size());
    const Rewind rewind(brush.shader->parameters, brush.shader_parameters);
    brush.shader->sample(texture, {{}, to_array(reach.size())}, {brush.to_shader(reach.first)});
    return texture;
}

void Editor::write(const Block& samples, const void* words, bool are_differences) {
    const gpu::Texture& texture = samples_.holding(samples.size());
    texture.write(ivec3(0), samples.size(), words);
    store_.copy_in(samples, texture, are_differences);
}

gpu::Readback Editor::read(const Block& samples) {
    const gpu::Texture& texture = samples_.holding(samples.size());
    store_.copy_out(samples, texture);
    return gpu::read_back(device_, texture, samples.size());
}

void require_plain_floats(const Volume& samples) {
    const VolumeInfo& info = samples.info();
    if (info.type != SampleType::float32 || info.slope != 1 || info.intercept != 0)
        fail(ErrorCode::invalid_argument, "a terrain takes unscaled float32, not {} * {} + {}",
             name(info.type), info.slope, info.intercept);
}

} // namespace isomarch::terrain
