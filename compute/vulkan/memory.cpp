#include "compute/vulkan/memory.hpp"

#include "compute/base/pieces.hpp"

#include <bit>

namespace isomarch::vk {
namespace {

constexpr VkDeviceSize unit_bytes = gpu::range_alignment;
constexpr VkDeviceSize shared_page_bytes = 2 << 20;
constexpr VkDeviceSize most_shared_bytes = shared_page_bytes / 8;

} // namespace

struct Allocator::Page {
    Page(const Link& owner, VkDeviceMemory allocated, std::uint32_t its_type, Heap its_heap)
        : link(owner), memory(allocated), type(its_type), heap(its_heap) {}
    Page(const Page&) = delete;
    Page& operator=(const Page&) = delete;
    ~Page() { link.api.FreeMemory(link.device, memory, nullptr); }

    const Link& link;
    VkDeviceMemory memory;
    std::uint32_t type;
    Heap heap;
    void* mapped = nullptr;
    FreeList free;
};

std::uint32_t Allocator::memory_type(std::uint32_t allowed, Heap heap) const {
    constexpr VkMemoryPropertyFlags mappable =
        VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT;
    const VkMemoryPropertyFlags needed =
        heap >= Heap::uploads ? mappable
                              : VkMemoryPropertyFlags{VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT};
    const VkMemoryPropertyFlags wished =
        heap == Heap::readbacks ? needed | VK_MEMORY_PROPERTY_HOST_CACHED_BIT : needed;

    // Vulkan lists the types so that the first that serves is the best.
    const VkPhysicalDeviceMemoryProperties& memory = link_.properties.memory;
    for (const VkMemoryPropertyFlags flags : {wished, needed})
        for (std::uint32_t type = 0; type < memory.memoryTypeCount; ++type)
            if ((allowed >> type & 1) != 0 &&
                (memory.memoryTypes[type].propertyFlags & flags) == flags)
                return type;
    return std::countr_zero(allowed);
}

std::shared_ptr<Allocator::Page> Allocator::add_page(std::uint32_t type, VkDeviceSize size,
                                                     Heap heap) {
    // maxMemoryAllocationSize is no test: a driver refuses what it cannot give, and some give more.
    const VkPhysicalDeviceMemoryProperties& offered = link_.properties.memory;
    if (size > offered.memoryHeaps[offered.memoryTypes[type].heapIndex].size)
        return nullptr;

    const VkExportMemoryAllocateInfo exported{
        .sType = VK_STRUCTURE_TYPE_EXPORT_MEMORY_ALLOCATE_INFO, .handleTypes = export_type};
    const VkMemoryAllocateInfo info{.sType = VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO,
                                    .pNext = heap == Heap::exports ? &exported : nullptr,
                                    .allocationSize = size,
                                    .memoryTypeIndex = type};
    VkDeviceMemory memory = VK_NULL_HANDLE;
    VkResult result = link_.api.AllocateMemory(link_.device, &info, nullptr, &memory);
    std::shared_ptr<Page> page;
    if (result == VK_SUCCESS)
        page = std::make_shared<Page>(link_, memory, type, heap);
    if (page && heap >= Heap::uploads)
        result = link_.api.MapMemory(link_.device, memory, 0, VK_WHOLE_SIZE, 0, &page->mapped);
    if (means_no_memory(result))
        return nullptr;
    link_.check(result, "memory");
    return page;
}

Allocation Allocator::lease(const std::shared_ptr<Page>& page, Room room) {
    const VkDeviceSize offset = room.first * unit_bytes;
    Allocation allocation{page->memory, offset,
                          page->mapped ? static_cast<std::byte*>(page->mapped) + offset : nullptr};
    allocation.lease.reset(page.get(), [queue = &queue_, page, room](Page*) {
        queue->after_use([page, room] { page->free.add(room); }, page->heap != Heap::images);
    });
    return allocation;
}

std::optional<Allocation> Allocator::try_to_allocate(const VkMemoryRequirements& needs, Heap heap) {
    const std::uint32_t type = memory_type(needs.memoryTypeBits, heap);
    if (heap <= Heap::exports || needs.size > most_shared_bytes || needs.alignment > unit_bytes) {
        const auto page = add_page(type, needs.size, heap);
        return page ? std::optional(lease(page, {})) : std::nullopt;
    }

    const auto units = std::uint32_t(pieces_covering(needs.size, unit_bytes));
    std::erase_if(shared_pages_, [](const std::weak_ptr<Page>& page) { return page.expired(); });
    for (const std::weak_ptr<Page>& known : shared_pages_)
        if (const auto page = known.lock(); page->type == type && page->heap == heap)
            if (const std::optional<Room> room = page->free.take(units))
                return lease(page, *room);

    const auto page = add_page(type, shared_page_bytes, heap);
    if (!page)
        return std::nullopt;
    shared_pages_.push_back(page);
    page->free.add({units, std::uint32_t(shared_page_bytes / unit_bytes) - units});
    return lease(page, {0, units});
}

std::optional<Allocation> Allocator::allocate(const VkMemoryRequirements& needs, Heap heap) {
    queue_.poll();
    if (std::optional<Allocation> allocation = try_to_allocate(needs, heap))
        return allocation;
    stream_.flush();
    return queue_.release_all() ? try_to_allocate(needs, heap) : std::nullopt;
}

} // namespace isomarch::vk
