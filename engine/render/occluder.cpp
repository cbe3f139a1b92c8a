#include <isomarch/occluder.hpp>

#include "compute/gl/scope.hpp"
#include "compute/gl/texture.hpp"
#include "engine/core/math.hpp"
#include "engine/render/halve_occupancy.comp.hpp"
#include "engine/render/occluder_state.hpp"
#include "engine/render/occupancy.comp.hpp"
#include "engine/render/view.hpp"

#include <glm/ext/matrix_transform.hpp>

#include <algorithm>

namespace isomarch {
namespace {

using render::occupancy_edge;

constexpr int levels = 6;

void make_mipmaps(gl::Scope& scope, gl::Device& device, GLuint texture) {
    const auto& halve =
        gpu::compute_program(device, "halve_occupancy", shaders::halve_occupancy_comp);
    for (int level = 1; level < levels; ++level) {
        scope.gl.MemoryBarrier(GL_SHADER_IMAGE_ACCESS_BARRIER_BIT);
        scope.bind_image(0, texture, GL_WRITE_ONLY, GL_R8, level);
        scope.bind_image(1, texture, GL_READ_ONLY, GL_R8, level - 1);
        scope.dispatch(halve, halve.groups_covering(glm::uvec3(occupancy_edge >> level)));
    }
    scope.gl.MemoryBarrier(GL_TEXTURE_FETCH_BARRIER_BIT);
}

} // namespace

Occluder::State::State(const Context& owner)
    : context(owner), reader(owner, "occupancy", shaders::occupancy_comp, false) {
    gl::Device& device = gl::device_of(context);
    const gl::Api& gl = device.api();
    texture = gl::create_texture(device, GL_TEXTURE_3D, "occupancy", glm::ivec3(occupancy_edge),
                                 GL_R8, levels);
    gl.TextureParameteri(texture.name(), GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
    for (const GLenum axis : {GL_TEXTURE_WRAP_S, GL_TEXTURE_WRAP_T, GL_TEXTURE_WRAP_R})
        gl.TextureParameteri(texture.name(), axis, GL_CLAMP_TO_BORDER);
}

Occluder::Occluder(const Context& context) : state_(std::make_unique<State>(context)) {}
Occluder::Occluder(Occluder&& other) noexcept = default;
Occluder& Occluder::operator=(Occluder&& other) noexcept = default;
Occluder::~Occluder() = default;

void Occluder::update(const Field& field, const ExtractOptions& options) {
    gl::Scope scope(gl::device_of(state_->context));
    const gpu::Program& program = state_->reader.bind(scope, field, options);

    const Bounds bounds = field.grid().bounds();
    const glm::dvec3 size = to_glm(bounds.upper) - to_glm(bounds.lower);
    // Texels finer than the samples would make steps that shade a smooth surface.
    const double coarsest_step = std::ranges::max(field.grid().to_world.spacing());
    state_->edge = std::max({size.x, size.y, size.z, coarsest_step * occupancy_edge});
    state_->corner = to_glm(bounds.lower) + (size - state_->edge) / 2.0;
    const glm::dmat4 texel_to_world = glm::scale(glm::translate(glm::dmat4(1), state_->corner),
                                                 glm::dvec3(state_->edge / occupancy_edge));
    program.set("texel_to_grid",
                glm::mat4(glm::inverse(to_glm(field.grid().to_world)) * texel_to_world));

    scope.bind_image(0, state_->texture.name(), GL_WRITE_ONLY, GL_R8);
    scope.gl.MemoryBarrier(GL_SHADER_IMAGE_ACCESS_BARRIER_BIT); // Earlier draws may still read it.
    scope.dispatch(program, program.groups_covering(glm::uvec3(occupancy_edge)));
    make_mipmaps(scope, gl::device_of(state_->context), state_->texture.name());
}

} // namespace isomarch
