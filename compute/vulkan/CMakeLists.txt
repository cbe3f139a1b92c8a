isomarch_find_or_leave(ISOMARCH_BUILD_VULKAN VulkanCore Glslang)

# As for OpenGL, a function table per device, hidden and renamed. volk's functions are globals, which
# would collide with a host's own volk, or with the loader that it links.
isomarch_generate_glad(glad_vulkan
    API vulkan=1.3
    EXTENSIONS VK_EXT_debug_utils VK_EXT_image_robustness VK_KHR_external_memory_fd
               VK_KHR_push_descriptor
    OPTIONS --mx)
target_compile_definitions(isomarch_glad_vulkan INTERFACE
    GladVulkanContext=IsomarchVulkanFunctions
    gladLoadVulkanContext=isomarch_load_vulkan
    gladLoadVulkanContextUserPtr=isomarch_load_vulkan_with)

isomarch_module(vulkan_device
    SOURCES api.cpp buffer.cpp commands.cpp compiler.cpp device.cpp headless.cpp host.cpp link.cpp
            memory.cpp program.cpp queue.cpp requirements.cpp spirv.cpp staging.cpp stream.cpp
            texture.cpp timestamps.cpp ${glad_vulkan_SOURCE}
    PUBLIC isomarch::gpu VulkanCore::VulkanCore
    PRIVATE Glslang::Glslang $<BUILD_INTERFACE:isomarch_glad_vulkan> fmt::fmt-header-only glm::glm)
set_target_properties(isomarch_vulkan_device PROPERTIES C_VISIBILITY_PRESET hidden)
isomarch_allow_partial_structs(isomarch_vulkan_device PRIVATE)
# glslang is built without the type information that this check of UBSan needs.
target_compile_options(isomarch_vulkan_device PRIVATE $<$<CXX_COMPILER_ID:GNU,Clang>:-fno-sanitize=vptr>)
