#pragma once

#include "compute/base/access.hpp"
#include "compute/gpu/commands.hpp"
#include "compute/gpu/fence.hpp"
#include "compute/gpu/timeline.hpp"

#include <isomarch/context.hpp>

#include <map>
#include <memory>
#include <string>

/// What the public header calls a Device, so that hosts see no namespace `gpu`.
struct isomarch::detail::ContextState {};

namespace isomarch::gpu {

/// What a device holds, and where its costs cross. The sizes default to what OpenGL 4.5 guarantees.
struct Limits {
    std::size_t storage_block_bytes = std::size_t{1} << 27;
    /// OpenGL states no limit, but drivers address a buffer with signed 32-bit offsets.
    std::size_t buffer_bytes = (std::size_t{1} << 31) - 1;
    int texture_edge = 2048;
    /// Up to this many work groups, a pass takes less time than its dispatch.
    unsigned small_dispatch_groups = 256;
    /// Up to this many, idle work groups cost less than an indirect dispatch does.
    unsigned direct_dispatch_groups = 8192;
    /// Up to this many triangles a brick, so few bricks are cut that sifting them pays.
    unsigned sparse_brick_triangles = 256;
    /// Whether the GPU runs dry at each Commands::flush, so that flushes should be rare.
    bool flush_drains = false;
};

/// What is behind a Context: a back end, and the objects that all its users share. All that it
/// makes must go before it does.
class Device : public detail::ContextState {
public:
    Device(const Device&) = delete;
    Device& operator=(const Device&) = delete;
    virtual ~Device() = default;

    const GpuInfo& info() const { return info_; }
    const std::string& renderer() const { return info_.name; }
    virtual bool has_subgroup_sums() const = 0;

    /// Throws if the driver has reset the device, after which commands do nothing.
    virtual void require_not_lost() = 0;
    /// Throws if a buffer of the host's is known not to hold the range.
    virtual void require_in_buffer(const BufferRange& range, std::string_view role) const = 0;

    /// The same if a texture of the host's is known not to suit a sampler.
    virtual void require_suits(const ShaderResource& texture, const Uniform& sampler) const = 0;

    /// These throw if the device has no room. Buffer and create_texture call the first two.
    virtual std::unique_ptr<BufferMemory> allocate(std::string_view label, std::size_t size,
                                                   BufferUse use) = 0;
    virtual std::unique_ptr<Texture> allocate(std::string_view label, glm::ivec3 size,
                                              Texel texel) = 0;
    virtual std::unique_ptr<Timestamps> create_timestamps() = 0;
    /// Throws with the compiler's log.
    virtual std::unique_ptr<Program> compile(const ProgramSource& source) = 0;

    /// Commands may nest. Throws if the device is lost.
    [[nodiscard]] virtual std::unique_ptr<Commands> record() = 0;
    /// These two take their turn among the commands, like every transfer.
    virtual void fill(const BufferRange& range, std::uint32_t word) = 0;
    virtual void copy(const BufferRange& source, const BufferRange& destination) = 0;

    /// Marks the commands so far.
    virtual SharedFence fence() = 0;
    /// False while the commands go into a host's command buffer, where a wait would never end.
    virtual bool may_wait() const = 0;
    void finish() { fence()->wait(); }

    /// The object that `make` returned when `key` was first asked for. It lives as long as we do.
    template <typename Make>
    const auto& shared(const std::string& key, Make&& make) {
        using Object = decltype(make());
        std::shared_ptr<void>& object = shared_[key];
        if (!object)
            object = std::make_shared<Object>(make());
        return *static_cast<const Object*>(object.get());
    }

    /// A number that is never zero, and greater each time.
    std::uint64_t unique_number() { return ++last_number_; }

    /// Tests lower these, to reach the limits with small inputs.
    Limits limits;
    /// Where passes note their times, if anywhere.
    Timeline* timeline = nullptr;

protected:
    Device() = default;

    void describe(GpuInfo info) { info_ = std::move(info); }
    /// For a back end's destructor, since the objects need the back end to go.
    void drop_shared() { shared_.clear(); }

private:
    GpuInfo info_;
    std::uint64_t last_number_ = 0;
    std::map<std::string, std::shared_ptr<void>> shared_;
};

inline Device& device_of(const Context& context) {
    return static_cast<Device&>(detail::Access::state(context));
}

} // namespace isomarch::gpu
