#include "engine/field/shader_parameters.hpp"

#include "compute/base/fail.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <limits>

namespace isomarch {
namespace {

using Kind = ShaderParameter::Kind;

struct Family {
    Kind kind;
    std::array<GLenum, 4> types; ///< By number of components.
};

constexpr std::array families{
    Family{Kind::real, {GL_FLOAT, GL_FLOAT_VEC2, GL_FLOAT_VEC3, GL_FLOAT_VEC4}},
    Family{Kind::integer, {GL_INT, GL_INT_VEC2, GL_INT_VEC3, GL_INT_VEC4}},
    Family{Kind::boolean, {GL_BOOL, GL_BOOL_VEC2, GL_BOOL_VEC3, GL_BOOL_VEC4}}};

constexpr std::array<GLenum, 7> texture_types{GL_SAMPLER_1D,   GL_SAMPLER_2D,       GL_SAMPLER_3D,
                                              GL_SAMPLER_CUBE, GL_SAMPLER_2D_ARRAY, GL_IMAGE_2D,
                                              GL_IMAGE_3D};

GLenum uniform_type(const gl::Api& gl, GLuint program, GLuint index) {
    GLint type = 0;
    gl.GetActiveUniformsiv(program, 1, &index, GL_UNIFORM_TYPE, &type);
    return type;
}

} // namespace

ShaderParameters::ShaderParameters(gl::Device& device, const gl::Program& program,
                                   const UserGlsl& code)
    : device_(&device), program_(program.handle()), source_name_(code.name()) {
    const gl::Api& gl = device.api();
    const std::vector<std::string> names = gl::resource_names(gl, program_, GL_UNIFORM);
    for (GLuint index = 0; index < names.size(); ++index) {
        const std::string& name = names[index];
        const GLenum type = uniform_type(gl, program_, index);
        const GLint location = gl.GetUniformLocation(program_, name.c_str());
        if (name.starts_with("isomarch_") || location < 0)
            continue;
        if (std::ranges::count(texture_types, type) > 0)
            fail(ErrorCode::unsupported,
                 "{}: the field reads the texture {}, and none comes with it; compute those values "
                 "in code instead",
                 source_name_, name);
        if (name.find_first_of("[.") != std::string::npos)
            continue;
        for (const Family& family : families) {
            const auto* const match = std::ranges::find(family.types, type);
            if (match == family.types.end())
                continue;
            std::vector<float> value(match - family.types.begin() + 1);
            gl.GetUniformfv(program_, location, value.data());
            list_.push_back({name, family.kind, {value.begin(), value.end()}});
            if (const auto range = code.annotation("range", 2, name))
                list_.back().range = {range->front(), range->back()};
        }
    }
    std::ranges::stable_sort(list_, {}, [&](const ShaderParameter& parameter) {
        return code.declaration_of(parameter.name);
    });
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

    const gl::Api& gl = device_->api();
    const auto upload = [&]<typename T>(T, const auto& setters) {
        const std::vector<T> components(value.begin(), value.end());
        setters[value.size() - 1](program_,
                                  gl.GetUniformLocation(program_, parameter->name.c_str()), 1,
                                  components.data());
    };
    if (is_real)
        upload(GLfloat{}, std::array{gl.ProgramUniform1fv, gl.ProgramUniform2fv,
                                     gl.ProgramUniform3fv, gl.ProgramUniform4fv});
    else
        upload(GLint{}, std::array{gl.ProgramUniform1iv, gl.ProgramUniform2iv, gl.ProgramUniform3iv,
                                   gl.ProgramUniform4iv});
    parameter->value = value;
}

} // namespace isomarch
