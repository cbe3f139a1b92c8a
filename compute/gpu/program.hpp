#pragma once

#include <isomarch/shader_resource.hpp>

#include <glm/mat4x4.hpp>
#include <glm/vec3.hpp>

#include <cstddef>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace isomarch::gpu {

class Device;

/// GLSL as OpenGL takes it. Storage blocks are bound by name, and need no binding. Uniform blocks,
/// samplers and images each count their bindings from zero.
struct ProgramSource {
    /// It labels the program, its debug group and its timer.
    std::string name;
    std::string_view text;
    /// Each becomes a `#define` line after the `#version` line.
    std::span<const std::string> defines{};
    /// A user's code may have any uniforms, and give them initial values. Ours has 128 bytes of
    /// them at most, and sets each.
    bool has_user_code = false;

    std::string with_defines() const;
};

/// A uniform outside any block, on which a program depends.
struct Uniform {
    /// An `image` is any kind of texture that a ShaderResource cannot be.
    enum class Kind { real, integer, natural, boolean, texture, image, other };
    enum class Shape { line, plane, volume, cube, layers };

    /// `type` is OpenGL's code for it, which glslang uses too. An array's name ends in `[0]`.
    Uniform(std::string its_name, unsigned type, int its_length, int its_place);

    /// Of 32 bits each, in one element.
    int components() const { return rows * columns; }

    /// An array's has no index.
    std::string name;
    Kind kind = Kind::other;
    int rows = 0;
    int columns = 1;
    bool is_array;
    /// It may leave out the last elements of an array, if the program does not read them.
    int length;
    /// Of a texture.
    Shape shape = Shape::plane;
    /// The back end's own: a location, or an offset.
    int place;
};

/// Whether a name in a program with a user's code is theirs.
bool is_users(std::string_view name);

class Program {
public:
    /// What a program asks of those who run it.
    struct Interface {
        std::vector<std::string> storage_blocks{};
        std::vector<Uniform> uniforms{};
        glm::uvec3 group_size{1};
        /// Only those of a user's code.
        std::vector<std::string> uniform_blocks{};
    };

    virtual ~Program() = default;

    const std::string& name() const { return name_; }
    const std::vector<std::string>& storage_blocks() const { return interface_.storage_blocks; }
    const std::vector<std::string>& uniform_blocks() const { return interface_.uniform_blocks; }
    const std::vector<Uniform>& uniforms() const { return interface_.uniforms; }
    /// The fewest work groups that have this many invocations.
    glm::uvec3 groups_covering(glm::uvec3 invocations) const;

    /// Applies to later dispatches. `T` is the uniform's own type, or `unsigned` for a `bool`.
    template <typename T>
    void set(std::string_view uniform, const T& value) const {
        static_assert(sizeof(T) % 4 == 0 && alignof(T) != alignof(double));
        if (const Uniform* const found = find(uniform))
            store(*found, &value);
    }

    /// Null if the program does not depend on it.
    const Uniform* find(std::string_view uniform) const;
    /// These take all of a uniform's components, with no padding.
    virtual void store(const Uniform& uniform, const void* components) const = 0;
    virtual void load(const Uniform& uniform, void* components) const = 0;

    /// Later dispatches bind it, in place of any other of its name.
    void attach(const ShaderResource& resource) const;
    const ShaderResource* attached(std::string_view name) const;

protected:
    explicit Program(std::string name) : name_(std::move(name)) {}
    void describe(Interface found) { interface_ = std::move(found); }

private:
    std::string name_;
    Interface interface_;
    /// Like the values of uniforms, they are not part of what the program is.
    mutable std::vector<ShaderResource> attached_;
};

inline std::vector<std::string> defined_if(bool condition, const char* name) {
    return condition ? std::vector<std::string>{name} : std::vector<std::string>{};
}

/// One of our own compute shaders, compiled once per device and set of defines.
const Program& compute_program(Device& device, std::string_view name, std::string_view source,
                               std::span<const std::string> defines = {});

} // namespace isomarch::gpu
