#pragma once

#include <vulkan/vulkan.h>

namespace isomarch::test {

/// A loader whose functions pass by the `spy`.
PFN_vkVoidFunction VKAPI_CALL spying_loader(VkInstance instance, const char* name);

/// The one that the last pipeline was made with.
inline VkPipelineCache last_pipeline_cache = VK_NULL_HANDLE;

} // namespace isomarch::test
