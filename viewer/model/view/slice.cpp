#include "viewer/model/view/slice.hpp"

#include "engine/core/math.hpp"
#include "engine/field/field_state.hpp"
#include "engine/render/offscreen.hpp"
#include "viewer/model/view/slice.comp.hpp"

namespace isomarch::viewer {
namespace {

glm::dmat4 pixel_to_world(const Bounds& bounds, const Section& section, int up_axis,
                          glm::ivec2 size) {
    const glm::ivec2 axes = slice_axes(section.axis, up_axis);
    glm::dmat4 matrix(0);
    matrix[3] = {to_glm(bounds.lower), 1};
    matrix[3][section.axis] = section.position(bounds);
    for (const int side : {0, 1})
        matrix[side][axes[side]] =
            (bounds.upper[axes[side]] - bounds.lower[axes[side]]) / size[side];
    if (slice_runs_down(section.axis, up_axis)) {
        matrix[3].z = bounds.upper[2];
        matrix[1].z *= -1;
    }
    return matrix;
}

} // namespace

glm::ivec2 slice_axes(int axis, int up_axis) {
    return axis == up_axis ? glm::ivec2(0, 3 - axis) : glm::ivec2(3 - axis - up_axis, up_axis);
}

bool slice_runs_down(int axis, int up_axis) {
    return axis == 1 && up_axis == 1;
}

Slice::Slice(const Context& context)
    : context_(context), reader_(context, "slice", shaders::slice_comp) {}

GLuint Slice::paint(const Scene& scene, const Section& section, int up_axis, glm::ivec2 size) {
    const Histogram& values = scene.document().histogram;
    const Request request{
        scene.revision(), {values.lowest, values.highest}, section, up_axis, size};
    if (request == shown_)
        return texture_.name();
    gl::Device& device = gl::device_of(context_);
    if (size != shown_.size)
        texture_ = render::create_picture(device, "slice", size);
    shown_ = request;

    gl::Scope scope(device);
    const Field& field = scene.field();
    const gpu::Program& program = reader_.bind(scope, field, scene.choice.options());
    program.set("pixel_to_grid",
                glm::mat4(glm::inverse(to_glm(field.grid().to_world)) *
                          pixel_to_world(field.grid().bounds(), section, up_axis, size)));
    const auto set = [&](const char* name, double value) { program.set(name, float(value)); };
    const double span = values.highest > values.lowest ? values.highest - values.lowest : 1;
    const bool is_scaled_already = detail::Access::state(field).wide_samples.has_value();
    set("grey_per_unit", (is_scaled_already ? 1 : field.info().slope) / span);
    set("level_grey", (scene.choice.level - values.lowest) / span);
    set("inward", scene.choice.inside == Side::above ? 1 : -1);

    scope.bind_image(0, texture_.name(), GL_WRITE_ONLY, GL_RGBA8);
    scope.gl.MemoryBarrier(GL_SHADER_IMAGE_ACCESS_BARRIER_BIT); // Earlier draws may still read it.
    scope.dispatch(program, program.groups_covering({size, 1}));
    scope.gl.MemoryBarrier(GL_TEXTURE_FETCH_BARRIER_BIT | GL_TEXTURE_UPDATE_BARRIER_BIT);
    return texture_.name();
}

} // namespace isomarch::viewer
