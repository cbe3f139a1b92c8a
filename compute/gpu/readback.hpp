#pragma once

#include "compute/gpu/fence.hpp"
#include "compute/gpu/texture.hpp"

#include <memory>
#include <span>
#include <vector>

namespace isomarch::gpu {

/// The one way back from the GPU: mapped memory that passes or transfers write, and that the CPU
/// reads once they have. Copies share the memory.
///
/// No other buffer is ever read directly. NVIDIA's driver would move it, and each later pass that
/// uses it would be slower.
class Readback {
public:
    /// In memory of its own.
    Readback(Device& device, std::string_view label, std::size_t size);

    BufferRange range() const { return slot_->page->range(slot_->offset, size_); }
    void copy_from(const BufferRange& source, std::size_t offset = 0) const {
        slot_->page->copy_from(source, slot_->offset + offset);
    }

    /// Call after the commands that write it, or else it arrives only when `get` waits.
    void send();
    /// The same with a fence that others share.
    void send(SharedFence fence) { fence_ = std::move(fence); }
    bool is_sent() const { return fence_ != nullptr; }
    /// Lets it arrive without a fence, which stalls the GPU for as long as a small extraction
    /// takes. Call before the commands, which must write every word once. The words are blanked
    /// now, so no earlier command may still write them.
    void watch();

    /// Never waits.
    bool has_arrived() const;
    void wait() const;

    /// These wait unless it has arrived.
    template <typename T>
    std::span<const T> get(std::size_t offset, std::size_t count) const {
        wait();
        return {reinterpret_cast<const T*>(bytes() + offset), count};
    }
    template <typename T>
    std::span<const T> get() const {
        return get<T>(0, size_ / sizeof(T));
    }

private:
    friend class ReadbackPool;

    struct Slot {
        std::shared_ptr<const Buffer> page;
        std::size_t offset;
        std::size_t capacity;
    };

    Readback(Device& device, std::shared_ptr<const Slot> slot, std::size_t size)
        : device_(&device), slot_(std::move(slot)), size_(size) {}

    std::byte* bytes() const { return slot_->page->mapped() + slot_->offset; }
    std::span<std::uint32_t> words() const;

    Device* device_;
    std::shared_ptr<const Slot> slot_;
    std::size_t size_;
    SharedFence fence_;
    bool is_watched_ = false;
};

/// Mapped memory is slow to allocate, so this uses again what no Readback holds any more.
class ReadbackPool {
public:
    /// It allocates at least `page_bytes` at a time.
    ReadbackPool(Device& device, std::string_view label, std::size_t page_bytes)
        : device_(&device), label_(label), page_bytes_(page_bytes) {}

    Readback take(std::size_t size);

private:
    void add_page(std::size_t slot_bytes);

    Device* device_;
    std::string_view label_;
    std::size_t page_bytes_;
    std::vector<std::shared_ptr<const Readback::Slot>> slots_;
    std::size_t next_ = 0;
};

/// These start a copy of a range, or of a box of a texture's first texels.
Readback read_back(Device& device, const BufferRange& source);
Readback read_back(Device& device, const Texture& source, glm::ivec3 size);

} // namespace isomarch::gpu
