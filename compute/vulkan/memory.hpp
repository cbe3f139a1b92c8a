#pragma once

#include "compute/base/free_list.hpp"
#include "compute/vulkan/stream.hpp"

#include <memory>

namespace isomarch::vk {

/// Exports are buffers that another API can open, each in memory of its own.
enum class Heap { images, exports, buffers, uploads, readbacks };

inline constexpr auto export_type = VK_EXTERNAL_MEMORY_HANDLE_TYPE_OPAQUE_FD_BIT;

/// Some of the device's memory, which goes back when the GPU is done with it.
struct Allocation {
    VkDeviceMemory memory = VK_NULL_HANDLE;
    VkDeviceSize offset = 0;
    /// For uploads and read-backs. The memory is coherent.
    std::byte* mapped = nullptr;
    std::shared_ptr<void> lease{};
};

/// Cuts small buffers from shared pages, since a driver may allow only 4096 allocations.
class Allocator {
public:
    Allocator(Link& link, Queue& queue, Stream& stream)
        : link_(link), queue_(queue), stream_(stream) {}

    /// Empty if there is no room, even after waiting for what is due to go back.
    std::optional<Allocation> allocate(const VkMemoryRequirements& needs, Heap heap);

private:
    struct Page;

    std::uint32_t memory_type(std::uint32_t allowed, Heap heap) const;
    std::shared_ptr<Page> add_page(std::uint32_t type, VkDeviceSize size, Heap heap);
    std::optional<Allocation> try_to_allocate(const VkMemoryRequirements& needs, Heap heap);
    Allocation lease(const std::shared_ptr<Page>& page, Room room);

    Link& link_;
    Queue& queue_;
    Stream& stream_;
    /// A page goes with its last allocation.
    std::vector<std::weak_ptr<Page>> shared_pages_;
};

} // namespace isomarch::vk
