#pragma once

#include "engine/field/glsl/user_glsl.hpp"

#include <isomarch/field_shader.hpp>

namespace isomarch {

/// The user's own uniforms and resources in the programs that were compiled from their code.
class ShaderParameters {
public:
    struct Snapshot {
        std::vector<ShaderParameter> values;
        std::vector<ShaderResource> resources;
    };

    /// Throws if the code reads a texture or a block that is not among the resources.
    ShaderParameters(gpu::Device& device, const gpu::Program& program, const UserGlsl& code,
                     std::vector<ShaderResource> resources);

    /// Takes on another program of the same code, whose uniforms keep their first values until
    /// they are set or stored. If it throws, nothing changes.
    void add(const gpu::Program& program, const UserGlsl& code);

    /// Without the arrays, matrices and members of structs.
    const std::vector<ShaderParameter>& list() const { return list_; }
    Snapshot snapshot() const { return {all_, resources_}; }
    void set(std::string_view name, const std::vector<double>& value);
    void set(const ShaderResource& resource);
    /// Gives the programs what a snapshot has, and leaves what has been set as it is.
    void store(const Snapshot& snapshot) const noexcept;

private:
    void attach(const gpu::Program& program, std::span<const ShaderResource> resources) const;
    const gpu::Uniform& uniform_named(std::string_view name) const;

    gpu::Device* device_;
    std::vector<const gpu::Program*> programs_;
    std::string source_name_;
    std::vector<ShaderResource> resources_;
    std::vector<ShaderParameter> list_;
    std::vector<ShaderParameter> all_;
};

/// Gives programs earlier values of their parameters, for as long as it lives.
class Rewind {
public:
    Rewind(ShaderParameters& parameters, const ShaderParameters::Snapshot& earlier)
        : parameters_(parameters) {
        parameters.store(earlier);
    }
    Rewind(const Rewind&) = delete;
    Rewind& operator=(const Rewind&) = delete;
    ~Rewind() { parameters_.store(parameters_.snapshot()); }

private:
    ShaderParameters& parameters_;
};

} // namespace isomarch
