#include <isomarch/field_shader.hpp>

#include "compute/base/fail.hpp"
#include "engine/field/glsl/entry.hpp"
#include "engine/field/sampler.hpp"

#include <cmath>

namespace isomarch {
namespace {

Bounds declared_bounds(const UserGlsl& code) {
    const auto n = code.annotation("bounds", 6).value_or(std::vector<double>{-1, -1, -1, 1, 1, 1});
    return {{n[0], n[1], n[2]}, {n[3], n[4], n[5]}};
}

std::optional<double> chosen_lipschitz(const UserGlsl& code, std::optional<double> given) {
    const double bound = given ? *given : code.stated_number("lipschitz").value_or(0);
    if (!std::isfinite(bound) || bound < 0)
        fail(ErrorCode::invalid_argument,
             "{}: a Lipschitz bound is a positive number, or 0 for none, and not {}", code.name(),
             bound);
    return bound > 0 ? std::optional(bound) : std::nullopt;
}

} // namespace

FieldShader::FieldShader(const Context& context, std::string_view source,
                         const ShaderOptions& options) {
    const UserGlsl code(options.name, source);
    state_ = std::make_unique<State>();
    state_->bounds = declared_bounds(code);
    state_->entry = glsl::choose_entry(code.code(), options.entry, code.name());
    state_->sampler = std::make_shared<Sampler>(
        context, code, state_->entry, chosen_lipschitz(code, options.lipschitz), options.resources);
}

FieldShader::FieldShader(FieldShader&& other) noexcept = default;
FieldShader& FieldShader::operator=(FieldShader&& other) noexcept = default;
FieldShader::~FieldShader() = default;

const Bounds& FieldShader::bounds() const {
    return state_->bounds;
}

const std::string& FieldShader::entry() const {
    return state_->entry;
}

bool FieldShader::has_color() const {
    return state_->sampler->has_color();
}

void FieldShader::color_by(Mesh& mesh) const {
    set_colors(mesh, state_->sampler->painter().at(mesh.positions));
}

FieldProbe FieldShader::probe() const {
    return std::bind_front(&Sampler::probe, state_->sampler);
}

std::optional<double> FieldShader::lipschitz() const {
    return state_->sampler->lipschitz;
}

std::optional<double> FieldShader::read_excess_slope() const {
    return state_->sampler->excess_slope(true);
}

std::optional<double> FieldShader::poll_excess_slope() const {
    return state_->sampler->excess_slope(false);
}

const std::vector<ShaderParameter>& FieldShader::parameters() const {
    return state_->sampler->parameters.list();
}

void FieldShader::set(std::string_view name, const std::vector<double>& value) {
    state_->sampler->parameters.set(name, value);
}

void FieldShader::set(std::string_view name, double value) {
    set(name, std::vector{value});
}

void FieldShader::set_resource(const ShaderResource& resource) {
    state_->sampler->parameters.set(resource);
}

} // namespace isomarch
