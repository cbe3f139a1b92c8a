#pragma once

#include "compute/gl/device.hpp"

#include <functional>
#include <vector>

namespace isomarch::gl {

/// The only way in which we change a context's state: it notes what the host had before the first
/// change of each item, and puts that back when it ends.
class Scope final : public gpu::Commands {
public:
    /// Throws if the context is lost.
    explicit Scope(Device& device) : Commands(device), gl(device.api()), device_(device) {
        device.require_not_lost();
    }
    ~Scope() override;

    void bind_uniform_block(unsigned binding, const gpu::BufferRange& range) override;
    void bind_counters(const gpu::BufferRange& range) override;
    void bind_samples(unsigned unit, const gpu::Texture& texture) override;
    void bind_image(unsigned unit, const gpu::Texture& texture) override;
    void barrier(gpu::Use uses) override;
    void flush() override { gl.Flush(); }

    void use_program(GLuint program);
    /// For the indirect and pixel-transfer targets.
    void bind_buffer(GLenum target, GLuint buffer);
    /// For the storage, uniform and atomic-counter targets.
    void bind_range(GLenum target, GLuint index, const gpu::BufferRange& range);
    /// For the targets of `target_of`.
    void bind_texture(GLenum target, GLuint unit, GLuint texture, GLuint sampler);
    void bind_image(GLuint unit, GLuint texture, GLenum access, GLenum format, int level = 0);
    /// Makes pixel transfers use client memory without padding.
    void unpack_tightly();
    void pack_tightly();

    /// Unless this item of state is noted already, calls `save` for a function that restores it.
    template <typename Save>
    void preserve(GLenum item, GLuint index, Save&& save) {
        if (!is_preserved(item, index))
            preserved_.push_back({item, index, save()});
    }

    const Api& gl;

private:
    struct Preserved {
        GLenum item;
        GLuint index;
        std::function<void()> restore;
    };

    bool is_preserved(GLenum item, GLuint index) const;
    void set_pixel_store(GLenum item, GLint value);
    void bind_attached(const gpu::Program& program);
    void launch(const gpu::Program& program, glm::uvec3 groups,
                const gpu::BufferRange& command) override;

    Device& device_;
    std::vector<Preserved> preserved_;
};

} // namespace isomarch::gl
