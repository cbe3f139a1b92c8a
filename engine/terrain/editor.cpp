#include "engine/terrain/editor.hpp"

#include "compute/base/fail.hpp"
#include "engine/core/math.hpp"
#include "engine/extract/delivery.hpp"
#include "engine/field/field_state.hpp"
#include "engine/field/sampler.hpp"
#include "engine/terrain/brush.comp.hpp"

#include <cmath>

namespace isomarch::terrain {
namespace {

uint stamp_mode(EditMode mode) {
    switch (mode) {
    case EditMode::add: return stamp_adds;
    case EditMode::smooth: return stamp_smooths;
    case EditMode::subtract: break;
    }
    return stamp_subtracts;
}

Block block_of(const Region& region) {
    const dvec3 first = to_glm(region.origin);
    return checked_block(first, first + dvec3(to_glm(region.size)), "the region");
}

} // namespace

Editor::Editor(Context context, SampleStore& store)
    : context_(std::move(context)), device_(gpu::device_of(context_)), store_(store),
      brush_pass_(gpu::compute_program(device_, "brush", shaders::brush_comp)),
      stamp_(device_, "stamp"), samples_(device_), shape_(device_) {}

Block Editor::apply(const PlacedBrush& brush, const EditOptions& options) {
    if (std::isnan(options.strength) || options.strength < 0 || options.strength > 1)
        fail(ErrorCode::invalid_argument, "an edit's strength must be from 0 to 1, not {}",
             options.strength);
    const Block reach = brush.reach();
    const Stamp stamp{.axes = axes_of(brush.rotation),
                      .center = brush.center - dvec3(reach.first),
                      .radius = float(brush.radius),
                      .half_size = brush.half_size,
                      .shape_scale = float(brush.steps_per_shader_unit),
                      .size = reach.size(),
                      .mode = stamp_mode(options.mode),
                      .unused = {},
                      .strength = float(options.strength)};

    const auto commands = device_.record();
    if (brush.shader)
        commands->bind_image(shape_unit, sample_shape(brush, reach));
    if (options.mode == EditMode::smooth) {
        const gpu::Texture& before = samples_.holding(reach.size());
        store_.copy_out(reach, before);
        commands->bind_image(piece_source_unit, before);
    }
    commands->bind_uniform_block(stamp_binding, stamp_.set(gpu::bytes_of(stamp)));
    store_.edit(*commands, brush_pass_, reach);
    return reach;
}

const gpu::Texture& Editor::sample_shape(const PlacedBrush& brush, const Block& reach) {
    Sampler& shader = *sampler_of(*brush.shader);
    require_same_context(context_, shader.context);
    const gpu::Texture& texture = shape_.holding(reach.size());
    shader.sample(texture, {{}, to_array(reach.size())}, {brush.to_shader(reach.first)});
    return texture;
}

Block Editor::write(const Int3& origin, const Volume& samples) {
    const VolumeInfo& info = samples.info();
    if (info.type != SampleType::float32 || info.slope != 1 || info.intercept != 0)
        fail(ErrorCode::invalid_argument, "a terrain takes unscaled float32, not {} * {} + {}",
             name(info.type), info.slope, info.intercept);
    const Block block = block_of({origin, info.grid.size});
    const gpu::Texture& texture = samples_.holding(block.size());
    texture.write(ivec3(0), block.size(), samples.bytes().data());
    store_.copy_in(block, texture);
    return block;
}

Pending<Volume> Editor::read(const Region& region, double spacing) {
    const Block block = block_of(region);
    const gpu::Texture& texture = samples_.holding(block.size());
    store_.copy_out(block, texture);

    const VolumeInfo info{.grid = {region.size, grid_to_world(spacing, block.first)},
                          .inside = Side::below};
    const gpu::Readback floats = gpu::read_back(device_, texture, block.size());
    return deliver(context_, floats, [info](const gpu::Readback& arrived) {
        const auto bytes = arrived.get<std::byte>();
        return Volume(info, {bytes.begin(), bytes.end()});
    });
}

} // namespace isomarch::terrain
