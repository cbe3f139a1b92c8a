#include <isomarch/field_shader.hpp>

#include "compute/gpu/device.hpp"
#include "engine/core/math.hpp"
#include "engine/field/field_shader_state.hpp"
#include "engine/field/glsl/entry.hpp"
#include "engine/field/sample.comp.hpp"

#include <glm/common.hpp>

#include <utility>

namespace isomarch {
namespace {

Bounds declared_bounds(const UserGlsl& code) {
    const auto n = code.annotation("bounds", 6).value_or(std::vector<double>{-1, -1, -1, 1, 1, 1});
    return {{n[0], n[1], n[2]}, {n[3], n[4], n[5]}};
}

/// The conversion keeps the first component of a vector, where the distance is by custom.
std::string bridge_to(const std::string& entry) {
    return "float isomarch_field(vec3 isomarch_p) { return float(" + entry + "(isomarch_p)); }";
}

std::string advice_on(const std::string& entry) {
    return "If " + entry +
           " takes more than a point or returns a struct, call it from a new function, "
           "float field(vec3 p), and name that with `ShaderOptions::entry`.";
}

} // namespace

FieldShader::State::State(Context owner, const UserGlsl& code, const std::string& wanted_entry)
    : context(std::move(owner)), bounds(declared_bounds(code)),
      entry(glsl::choose_entry(code.code(), wanted_entry, code.name())),
      loop_guard(gpu::device_of(context), code),
      program(code.compile(gpu::device_of(context), "sample", shaders::sample_comp,
                           loop_guard.defines(), bridge_to(entry), advice_on(entry))),
      parameters(*program, code) {}

void FieldShader::State::sample(const gpu::Texture& texture, const Region& texels,
                                const Affine& to_world, const Int3& tile_origin) {
    const auto commands = gpu::device_of(context).record();
    const glm::ivec3 origin = to_glm(texels.origin);
    const glm::ivec3 end = origin + to_glm(texels.size);
    program->set("isomarch_end", end);
    program->set("isomarch_tile_origin", to_glm(tile_origin));
    program->set("isomarch_to_world", glm::mat4(to_glm(to_world)));
    commands->bind_image(0, texture);

    // Earlier passes may still be reading the samples.
    commands->barrier(gpu::Use::image);
    loop_guard.begin(*commands);
    constexpr glm::ivec3 step = most_samples_per_dispatch;
    for (glm::ivec3 first = origin; first.z < end.z; first.z += step.z)
        for (first.y = origin.y; first.y < end.y; first.y += step.y)
            for (first.x = origin.x; first.x < end.x; first.x += step.x) {
                program->set("isomarch_first", first);
                commands->dispatch(*program, program->groups_covering(glm::min(step, end - first)));
                commands->flush();
            }
    commands->barrier(gpu::Use::sampling | gpu::Use::texture_transfer);
    loop_guard.end(*commands);
}

FieldShader::FieldShader(const Context& context, std::string_view source,
                         const ShaderOptions& options)
    : state_(std::make_unique<State>(context, UserGlsl(options.name, source), options.entry)) {}

FieldShader::FieldShader(FieldShader&& other) noexcept = default;
FieldShader& FieldShader::operator=(FieldShader&& other) noexcept = default;
FieldShader::~FieldShader() = default;

const Bounds& FieldShader::bounds() const {
    return state_->bounds;
}

const std::string& FieldShader::entry() const {
    return state_->entry;
}

const std::vector<ShaderParameter>& FieldShader::parameters() const {
    return state_->parameters.list();
}

void FieldShader::set(std::string_view name, const std::vector<double>& value) {
    state_->parameters.set(name, value);
}

void FieldShader::set(std::string_view name, double value) {
    set(name, std::vector{value});
}

} // namespace isomarch
