#pragma once

#include "compute/gpu/device.hpp"

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace isomarch {

/// GLSL as a user wrote it or pasted it from Shadertoy, with or without its drawing code.
class UserGlsl {
public:
    UserGlsl(std::string name, std::string_view source);

    const std::string& name() const { return name_; }
    /// The source with its comments blanked, so at the same positions.
    const std::string& code() const { return code_; }

    /// The numbers after `// key:`, in the whole source or on the line that declares
    /// `uniform_name`. Throws unless there are `count` of them.
    std::optional<std::vector<double>> annotation(std::string_view key, std::size_t count,
                                                  std::string_view uniform_name = {}) const;

    /// The same for the whole source, and empty unless the first word is a positive number.
    std::optional<double> stated_number(std::string_view key) const;

    /// Where the source declares a uniform, for sorting; beyond its end if it does not.
    std::size_t declaration_of(std::string_view uniform_name) const;

    /// Our `shader`, then the user's code, then `bridge`, which defines what the shader calls in
    /// terms of it.
    std::string joined(std::string_view shader, std::string_view bridge) const;

    /// A compute program of `joined`. Throws with the user's own line numbers, or with `advice` if
    /// it is the bridge that does not compile.
    std::unique_ptr<gpu::Program> compile(gpu::Device& device, const std::string& pass,
                                          std::string_view shader,
                                          std::span<const std::string> defines,
                                          std::string_view bridge, std::string_view advice) const;

private:
    std::string name_;
    std::string source_;
    std::string code_;
    /// Where each word of the declarations of uniforms first stands.
    std::map<std::string, std::size_t, std::less<>> uniform_words_;
};

} // namespace isomarch
