#pragma once

#include "compute/gl/buffer.hpp"
#include "compute/gl/program.hpp"

#include <glm/vec3.hpp>

#include <functional>
#include <initializer_list>
#include <string_view>
#include <utility>
#include <vector>

namespace isomarch::gl {

/// The most work groups that a dispatch may have along one axis on every device.
inline constexpr unsigned max_groups_per_axis = 65535;

/// The buffer for the storage block of that name.
struct Block {
    std::string_view name;
    BufferRange range;
};

/// The only way in which we change a context's state: it notes what the host had before the first
/// change of each item, and puts that back when it ends.
class Scope {
public:
    /// Throws if the context is lost.
    explicit Scope(Device& device) : gl(device.api()), device_(device) {
        device.require_not_lost();
    }
    Scope(const Scope&) = delete;
    Scope& operator=(const Scope&) = delete;
    ~Scope();

    void use_program(GLuint program);
    /// For the indirect and pixel-transfer targets.
    void bind_buffer(GLenum target, GLuint buffer);
    /// For the storage, uniform and atomic-counter targets.
    void bind_range(GLenum target, GLuint index, const BufferRange& range);
    /// For GL_TEXTURE_2D_ARRAY and GL_TEXTURE_3D.
    void bind_texture(GLenum target, GLuint unit, GLuint texture, GLuint sampler);
    void bind_image(GLuint unit, GLuint texture, GLenum access, GLenum format, int level = 0);
    /// Makes pixel transfers use client memory without padding.
    void unpack_tightly();
    void pack_tightly();

    /// Offers buffers to all later dispatches, each of which binds those that its shader declares.
    void provide(std::initializer_list<Block> blocks);
    void dispatch(const Program& program, glm::uvec3 groups);
    void dispatch_indirect(const Program& program, const BufferRange& command);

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
    void begin_pass(const Program& program);
    void end_pass(const Program& program) const;

    Device& device_;
    std::vector<Preserved> preserved_;
    std::vector<Block> blocks_;
};

} // namespace isomarch::gl
