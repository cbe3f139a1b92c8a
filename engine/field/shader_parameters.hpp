#pragma once

#include "engine/field/glsl/user_glsl.hpp"

#include <isomarch/field_shader.hpp>

namespace isomarch {

/// The user's own uniforms in the programs that were compiled from their code.
class ShaderParameters {
public:
    /// Throws if the code reads a texture or an image, since nothing would be bound to it.
    ShaderParameters(const gpu::Program& program, const UserGlsl& code);

    /// Takes on another program of the same code, whose uniforms keep their first values until
    /// they are set or stored. If it throws, nothing changes.
    void add(const gpu::Program& program, const UserGlsl& code);

    const std::vector<ShaderParameter>& list() const { return list_; }
    void set(std::string_view name, const std::vector<double>& value);
    /// Gives the programs values that the list has had, and leaves the list as it is.
    void store(std::span<const ShaderParameter> values) const noexcept;

private:
    std::vector<const gpu::Program*> programs_;
    std::string source_name_;
    std::vector<ShaderParameter> list_;
};

} // namespace isomarch
