#pragma once

#include "compute/gl/handle.hpp"

#include <glm/mat4x4.hpp>
#include <glm/vec3.hpp>

#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace isomarch::gl {

/// One shader stage, as a separable program.
class Program {
public:
    /// Each of `defines` becomes a `#define` line after the `#version` line. The name labels the
    /// program, its debug group and its timer. Throws with the compiler's log.
    Program(Device& device, GLenum stage, std::string name, std::string_view source,
            std::span<const std::string> defines = {});

    GLuint handle() const { return handle_.name(); }
    const std::string& name() const { return name_; }
    /// The names of its storage blocks, each bound at its own position in this list.
    const std::vector<std::string>& storage_blocks() const { return storage_blocks_; }

    /// The fewest work groups of a compute shader that have this many invocations.
    glm::uvec3 groups_covering(glm::uvec3 invocations) const;

    /// These set a uniform, and leave the current program alone.
    void set(const char* uniform, GLuint value) const;
    void set(const char* uniform, const glm::ivec3& value) const;
    void set(const char* uniform, const glm::mat4& value) const;

private:
    const Api& api() const { return handle_.device().api(); }
    GLint location(const char* uniform) const;

    std::string name_;
    Handle handle_;
    std::vector<std::string> storage_blocks_;
};

inline std::vector<std::string> defined_if(bool condition, const char* name) {
    return condition ? std::vector<std::string>{name} : std::vector<std::string>{};
}

/// One of our own compute shaders, compiled once per device and set of defines.
const Program& compute_program(Device& device, std::string_view name, std::string_view source,
                               std::span<const std::string> defines = {});

/// The names of a program's active resources of one kind, such as GL_UNIFORM, by index.
std::vector<std::string> resource_names(const Api& gl, GLuint program, GLenum interface);

} // namespace isomarch::gl
