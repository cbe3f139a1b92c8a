#include "tests/support/vulkan_spy.hpp"

#include "tests/support/spy.hpp"

#include <algorithm>
#include <string_view>

namespace isomarch::test {
namespace {

/// How far each semaphore is known to have got, while the GPU lags.
std::map<VkSemaphore, std::uint64_t> seen;

template <typename Handle>
void count_object(int change) {
    vulkan_objects[typeid(Handle).name()] += change;
}

template <auto make, bool allocates, typename Info, typename Handle>
VkResult create(VkDevice device, const Info* info, const VkAllocationCallbacks* callbacks,
                Handle* handle) {
    if (allocates && !spy.grants_allocation())
        return VK_ERROR_OUT_OF_DEVICE_MEMORY;
    const VkResult result = make(device, info, callbacks, handle);
    count_object<Handle>(int(result == VK_SUCCESS));
    return result;
}

template <auto release, typename Handle>
void destroy(VkDevice device, Handle handle, const VkAllocationCallbacks* callbacks) {
    count_object<Handle>(-1);
    if constexpr (std::is_same_v<Handle, VkSemaphore>)
        seen.erase(handle);
    release(device, handle, callbacks);
}

VkResult create_pipeline(VkDevice device, VkPipelineCache cache, std::uint32_t count,
                         const VkComputePipelineCreateInfo* infos,
                         const VkAllocationCallbacks* callbacks, VkPipeline* pipelines) {
    ++spy.compilations;
    count_object<VkPipeline>(int(count));
    last_pipeline_cache = cache;
    return vkCreateComputePipelines(device, cache, count, infos, callbacks, pipelines);
}

void dispatch(VkCommandBuffer commands, std::uint32_t x, std::uint32_t y, std::uint32_t z) {
    ++spy.dispatches;
    vkCmdDispatch(commands, x, y, z);
}

VkResult submit(VkQueue queue, std::uint32_t count, const VkSubmitInfo* infos, VkFence fence) {
    ++spy.submits;
    if (spy.is_lost || spy.refuses_submits)
        return spy.is_lost ? VK_ERROR_DEVICE_LOST : VK_ERROR_OUT_OF_HOST_MEMORY;
    return vkQueueSubmit(queue, count, infos, fence);
}

VkResult counter_value(VkDevice device, VkSemaphore semaphore, std::uint64_t* value) {
    if (!spy.gpu_lags)
        vkGetSemaphoreCounterValue(device, semaphore, &seen[semaphore]);
    *value = seen[semaphore];
    return spy.is_lost ? VK_ERROR_DEVICE_LOST : VK_SUCCESS;
}

VkResult wait_for_one(VkDevice device, const VkSemaphoreWaitInfo* info, std::uint64_t timeout) {
    ++spy.waits;
    const VkResult result = vkWaitSemaphores(device, info, timeout);
    if (result == VK_SUCCESS)
        seen[info->pSemaphores[0]] = std::max(seen[info->pSemaphores[0]], info->pValues[0]);
    return result;
}

using Functions = std::map<std::string, PFN_vkVoidFunction, std::less<>>;

template <typename Function>
PFN_vkVoidFunction erased(Function function) {
    return reinterpret_cast<PFN_vkVoidFunction>(function);
}

template <auto make, auto release, bool allocates = false>
void count_kind(Functions& functions, const char* make_name, const char* release_name) {
    functions[make_name] = erased<decltype(make)>(create<make, allocates>);
    functions[release_name] = erased<decltype(release)>(destroy<release>);
}

#define COUNT_KIND(Kind, allocates)                                                                \
    count_kind<vkCreate##Kind, vkDestroy##Kind, allocates>(all, "vkCreate" #Kind, "vkDestroy" #Kind)

Functions stand_ins() {
    Functions all{{"vkCreateComputePipelines", erased(create_pipeline)},
                  {"vkDestroyPipeline", erased(destroy<vkDestroyPipeline, VkPipeline>)},
                  {"vkCmdDispatch", erased(dispatch)},
                  {"vkQueueSubmit", erased(submit)},
                  {"vkGetSemaphoreCounterValue", erased(counter_value)},
                  {"vkWaitSemaphores", erased(wait_for_one)}};
    count_kind<vkAllocateMemory, vkFreeMemory, true>(all, "vkAllocateMemory", "vkFreeMemory");
    COUNT_KIND(Buffer, true);
    COUNT_KIND(Image, true);
    COUNT_KIND(ImageView, true);
    COUNT_KIND(CommandPool, false);
    COUNT_KIND(DescriptorSetLayout, false);
    COUNT_KIND(PipelineLayout, false);
    COUNT_KIND(QueryPool, false);
    COUNT_KIND(Sampler, false);
    COUNT_KIND(Semaphore, false);
    COUNT_KIND(ShaderModule, false);
    return all;
}

} // namespace

PFN_vkVoidFunction VKAPI_CALL spying_loader(VkInstance instance, const char* name) {
    static const Functions functions = stand_ins();
    const auto found = functions.find(std::string_view(name));
    return found != functions.end() ? found->second : vkGetInstanceProcAddr(instance, name);
}

} // namespace isomarch::test
