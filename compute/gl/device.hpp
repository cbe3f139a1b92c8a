#pragma once

#include "compute/gpu/device.hpp"

#include <glad/gl.h>

#include <functional>
#include <memory>

namespace isomarch::gl {

using Api = GladGLContext;

class HeadlessContext;

/// The OpenGL back end. The files beside this one each define the overrides for their objects.
class Device final : public gpu::Device {
public:
    using Loader = std::function<Context::Function(const char*)>;

    /// Loads the functions of the current context. If we made that, it is `owned`, and on the
    /// adapter at `index` in the system's list.
    explicit Device(Loader loader, std::shared_ptr<HeadlessContext> owned = {}, int index = -1);
    ~Device() override;

    /// The functions, with the context made current if it is ours. Throws if it cannot be.
    const Api& api() const;
    /// For destructors, which then leave their object to go with the context: null if it cannot be.
    const Api* api_if_usable() const noexcept;

    bool has_subgroup_sums() const override;
    void require_not_lost() override;
    void require_in_buffer(const gpu::BufferRange& range, std::string_view role) const override;
    void require_suits(const ShaderResource& texture, const gpu::Uniform& sampler) const override;

    std::unique_ptr<gpu::BufferMemory> allocate(std::string_view label, std::size_t size,
                                                gpu::BufferUse use) override;
    std::unique_ptr<gpu::Texture> allocate(std::string_view label, glm::ivec3 size,
                                           gpu::Texel texel) override;
    std::unique_ptr<gpu::Timestamps> create_timestamps() override;
    std::unique_ptr<gpu::Program> compile(const gpu::ProgramSource& source) override;

    std::unique_ptr<gpu::Commands> record() override;
    void fill(const gpu::BufferRange& range, std::uint32_t word) override;
    void copy(const gpu::BufferRange& source, const gpu::BufferRange& destination) override;
    gpu::SharedFence fence() override;
    bool may_wait() const override { return true; }

private:
    std::shared_ptr<HeadlessContext> owned_;
    Api api_{};
    bool is_lost_ = false;
};

/// For what only OpenGL does. Throws if the context is of another back end.
Device& device_of(const Context& context);

inline GLuint name_of(const gpu::BufferRange& range) {
    return GLuint(range.buffer);
}

GLint get_integer(const Api& gl, GLenum name);

} // namespace isomarch::gl
