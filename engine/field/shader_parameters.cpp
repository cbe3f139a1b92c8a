#include "engine/field/shader_parameters.hpp"

#include "compute/base/fail.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>

namespace isomarch {
namespace {

using Kind = ShaderParameter::Kind;

/// Empty unless the uniform can be a parameter.
std::optional<Kind> kind_of(const gpu::Uniform& uniform) {
    if (uniform.components > 4 || uniform.name.find_first_of("[.") != std::string::npos)
        return std::nullopt;
    switch (uniform.kind) {
    case gpu::Uniform::Kind::real: return Kind::real;
    case gpu::Uniform::Kind::integer: return Kind::integer;
    case gpu::Uniform::Kind::boolean: return Kind::boolean;
    default: return std::nullopt;
    }
}

template <typename Component>
std::vector<double> load(const gpu::Program& program, const gpu::Uniform& uniform) {
    std::vector<Component> components(uniform.components);
    program.load(uniform, components.data());
    return {components.begin(), components.end()};
}

void store_one(std::span<const gpu::Program* const> programs, const ShaderParameter& parameter,
               const std::vector<double>& value) {
    std::array<std::int32_t, 4> words{};
    std::ranges::transform(value, words.begin(), [&](double number) {
        return parameter.kind == Kind::real ? std::bit_cast<std::int32_t>(float(number))
                                            : std::int32_t(number);
    });
    for (const gpu::Program* const program : programs)
        if (const gpu::Uniform* const uniform = program->find(parameter.name))
            program->store(*uniform, words.data());
}

} // namespace

ShaderParameters::ShaderParameters(const gpu::Program& program, const UserGlsl& code)
    : source_name_(code.name()) {
    add(program, code);
}

void ShaderParameters::add(const gpu::Program& program, const UserGlsl& code) {
    std::vector<ShaderParameter> all = list_;
    for (const gpu::Uniform& uniform : program.uniforms()) {
        if (uniform.name.starts_with("isomarch_"))
            continue;
        if (uniform.kind == gpu::Uniform::Kind::texture)
            fail(ErrorCode::unsupported,
                 "{}: the field reads the texture {}, and none comes with it; compute those values "
                 "in code instead",
                 source_name_, uniform.name);
        const std::optional<Kind> kind = kind_of(uniform);
        if (!kind || std::ranges::count(all, uniform.name, &ShaderParameter::name) > 0)
            continue;
        all.push_back({uniform.name, *kind,
                       kind == Kind::real ? load<float>(program, uniform)
                                          : load<std::int32_t>(program, uniform)});
        if (const auto range = code.annotation("range", 2, uniform.name))
            all.back().range = {range->front(), range->back()};
    }
    std::ranges::stable_sort(all, {}, [&](const ShaderParameter& parameter) {
        return code.declaration_of(parameter.name);
    });
    programs_.push_back(&program);
    list_ = std::move(all);
}

void ShaderParameters::set(std::string_view name, const std::vector<double>& value) {
    const auto parameter = std::ranges::find(list_, name, &ShaderParameter::name);
    if (parameter == list_.end()) {
        std::vector<std::string> names(list_.size());
        std::ranges::transform(list_, names.begin(), &ShaderParameter::name);
        fail(ErrorCode::invalid_argument, "{} uses no uniform named {}; it uses {}", source_name_,
             name, names.empty() ? "none" : fmt::to_string(fmt::join(names, ", ")));
    }
    if (value.size() != parameter->value.size())
        fail(ErrorCode::invalid_argument, "the uniform {} takes {} number{}, not {}", name,
             parameter->value.size(), parameter->value.size() > 1 ? "s" : "", value.size());
    const bool is_real = parameter->kind == Kind::real;
    for (const double number : value)
        if (is_real ? !(std::abs(number) <= std::numeric_limits<float>::max())
                    : std::abs(number) > std::numeric_limits<int>::max() ||
                          number != std::floor(number))
            fail(ErrorCode::invalid_argument, "the uniform {} takes {} numbers, not {}", name,
                 is_real ? "finite" : "whole", number);

    store_one(programs_, *parameter, value);
    parameter->value = value;
}

void ShaderParameters::store(std::span<const ShaderParameter> values) const noexcept try {
    for (const ShaderParameter& parameter : values)
        store_one(programs_, parameter, parameter.value);
} catch (const Error&) { // The context is out of reach, as the next use of the program will say.
    return;
}

} // namespace isomarch
