#pragma once

#include "compute/gl/handle.hpp"

namespace isomarch::gl {

/// A user's samplers and uniform blocks count from here, in the order of the program's lists.
inline constexpr GLuint first_users_binding = 8;

/// One shader stage, as a separable program. Each storage block is bound at its own position in
/// their list. Setting a uniform leaves the current program alone.
class Program final : public gpu::Program {
public:
    /// Throws with the compiler's log.
    Program(Device& device, GLenum stage, const gpu::ProgramSource& source);

    GLuint handle() const { return handle_.name(); }
    void store(const gpu::Uniform& uniform, const void* components) const override;
    void load(const gpu::Uniform& uniform, void* components) const override;

private:
    Handle handle_;
};

} // namespace isomarch::gl
