#pragma once

#include "compute/gpu/buffer.hpp"
#include "compute/gpu/program.hpp"
#include "compute/gpu/texture.hpp"

#include <initializer_list>
#include <string_view>
#include <vector>

namespace isomarch::gpu {

/// The most work groups that a dispatch may have along one axis on every device.
inline constexpr unsigned max_groups_per_axis = 65535;

/// The buffer for the storage block of that name.
struct Block {
    std::string_view name;
    BufferRange range;
};

/// Ways in which later commands use what earlier dispatches have read or written.
enum class Use : unsigned {
    none = 0,
    storage = 1 << 0,
    counters = 1 << 1,
    indirect = 1 << 2,
    drawing = 1 << 3,
    buffer_transfer = 1 << 4,
    image = 1 << 5,
    sampling = 1 << 6,
    texture_transfer = 1 << 7,
    /// Whatever a host may do with a buffer.
    any_of_buffer = 1 << 8,
};

constexpr Use operator|(Use a, Use b) {
    return Use(unsigned(a) | unsigned(b));
}

constexpr bool includes(Use uses, Use one) {
    return (unsigned(uses) & unsigned(one)) != 0;
}

/// What passes are written against. Bindings last until it ends, and dispatches may overlap unless
/// a barrier parts them.
class Commands {
public:
    Commands(const Commands&) = delete;
    Commands& operator=(const Commands&) = delete;
    virtual ~Commands() = default;

    /// Offers buffers to all later dispatches, each of which binds those that its shader declares.
    void provide(std::initializer_list<Block> blocks);
    virtual void bind_uniform_block(unsigned binding, const BufferRange& range) = 0;
    /// For the `atomic_uint`s of binding 0.
    virtual void bind_counters(const BufferRange& range) = 0;
    /// With a sampler that clamps and does not filter.
    virtual void bind_samples(unsigned unit, const Texture& texture) = 0;
    /// For loads and stores, in a texture of `float_bits`.
    virtual void bind_image(unsigned unit, const Texture& texture) = 0;

    void dispatch(const Program& program, glm::uvec3 groups);
    void dispatch_indirect(const Program& program, const BufferRange& command);
    virtual void barrier(Use uses) = 0;
    /// Hands the dispatches so far to the GPU, since drivers reset one that stays busy with a
    /// single batch for some seconds.
    virtual void flush() = 0;

protected:
    explicit Commands(Device& device) : device_(device) {}

    /// Throws unless the block has been provided, or attached to the program.
    BufferRange provided(const Program& program, std::string_view block) const;
    /// Runs `groups`, or else the indirect command if that has a buffer.
    virtual void launch(const Program& program, glm::uvec3 groups, const BufferRange& command) = 0;

private:
    void run(const Program& program, glm::uvec3 groups, const BufferRange& command);

    Device& device_;
    std::vector<Block> blocks_;
};

} // namespace isomarch::gpu
