# Vulkan's headers alone. CMake's own module insists on the loader, which we open at run time.
include(FindPackageHandleStandardArgs)
find_path(VulkanCore_INCLUDE_DIR vulkan/vulkan_core.h HINTS ENV VULKAN_SDK PATH_SUFFIXES include)
find_package_handle_standard_args(VulkanCore REQUIRED_VARS VulkanCore_INCLUDE_DIR)

if(VulkanCore_FOUND AND NOT TARGET VulkanCore::VulkanCore)
    add_library(VulkanCore::VulkanCore INTERFACE IMPORTED)
    target_include_directories(VulkanCore::VulkanCore INTERFACE ${VulkanCore_INCLUDE_DIR})
endif()
