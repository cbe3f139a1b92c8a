#pragma once

#include <isomarch/vulkan.hpp>

#include <vulkan/vulkan.h>

namespace isomarch::test {

/// The test program's device, made as an engine would on the best one that there is. It runs under
/// the validation layers with synchronisation validation, unless ISOMARCH_TEST_UNVALIDATED is set,
/// and their first message ends the program. Its loader is the spy's.
const vulkan::DeviceHandles& vulkan_host();

/// Throws unless the call has succeeded.
void require_success(VkResult result);

} // namespace isomarch::test
