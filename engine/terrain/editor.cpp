#include "engine/terrain/editor.hpp"

#include "compute/base/fail.hpp"
#include "compute/gl/texture.hpp"
#include "engine/core/math.hpp"
#include "engine/field/field_shader_state.hpp"
#include "engine/field/field_state.hpp"
#include "engine/terrain/brush.comp.hpp"
#include "engine/terrain/delivery.hpp"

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
    : context_(std::move(context)), device_(gl::device_of(context_)), store_(store),
      brush_pass_(gl::compute_program(device_, "brush", shaders::brush_comp)),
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

    gl::Scope scope(device_);
    if (brush.shader)
        scope.bind_image(shape_unit, sample_shape(brush, reach), GL_READ_ONLY,
                         gl::float_bits.internal_format);
    if (options.mode == EditMode::smooth) {
        const GLuint before = samples_.holding(reach.size());
        store_.copy_out(reach, before);
        scope.bind_image(piece_source_unit, before, GL_READ_ONLY, gl::float_bits.internal_format);
    }
    scope.bind_range(GL_UNIFORM_BUFFER, stamp_binding, stamp_.set(gl::bytes_of(stamp)));
    store_.edit(scope, brush_pass_, reach);
    return reach;
}

GLuint Editor::sample_shape(const PlacedBrush& brush, const Block& reach) {
    const auto& shader = detail::Access::state(*brush.shader);
    require_same_context(context_, shader.context);
    const GLuint texture = shape_.holding(reach.size());
    shader.sample(texture, {{}, to_array(reach.size())}, brush.to_shader(reach.first), {});
    return texture;
}

Block Editor::write(const Int3& origin, const Volume& samples) {
    const VolumeInfo& info = samples.info();
    if (info.type != SampleType::float32 || info.slope != 1 || info.intercept != 0)
        fail(ErrorCode::invalid_argument, "a terrain takes unscaled float32, not {} * {} + {}",
             name(info.type), info.slope, info.intercept);
    const Block block = block_of({origin, info.grid.size});
    const GLuint texture = samples_.holding(block.size());
    gl::upload(device_, texture, ivec3(0), block.size(), gl::float_bits, samples.bytes().data());
    store_.copy_in(block, texture);
    return block;
}

Pending<Volume> Editor::read(const Region& region, double spacing) {
    const Block block = block_of(region);
    const ivec3 size = block.size();
    const GLuint texture = samples_.holding(size);
    const auto staging = std::make_shared<gl::Buffer>(device_, "sample copy", float_bytes(size),
                                                      gl::BufferUse::readback);
    store_.copy_out(block, texture);

    gl::Scope scope(device_);
    scope.pack_tightly();
    scope.bind_buffer(GL_PIXEL_PACK_BUFFER, staging->name());
    scope.gl.GetTextureSubImage(texture, 0, 0, 0, 0, size.x, size.y, size.z, gl::float_bits.format,
                                gl::float_bits.type, GLsizei(staging->size()), nullptr);

    const VolumeInfo info{.grid = {region.size, grid_to_world(spacing, block.first)},
                          .inside = Side::below};
    return deliver(context_, staging, [info](const gl::Buffer& buffer) {
        const auto bytes = buffer.mapped<std::byte>(0, buffer.size());
        return Volume(info, {bytes.begin(), bytes.end()});
    });
}

} // namespace isomarch::terrain
