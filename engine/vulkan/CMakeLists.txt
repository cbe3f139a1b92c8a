isomarch_module(vulkan
    SOURCES drawing.cpp fields.cpp
    PUBLIC isomarch::isomarch isomarch::vulkan_device
    PRIVATE isomarch::march $<BUILD_INTERFACE:isomarch_glad_vulkan> fmt::fmt-header-only glm::glm)
