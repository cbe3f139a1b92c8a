#pragma once

#include "engine/bindings/c/handles.hpp"

#include <isomarch/world.hpp>

// For contexts of Vulkan. Either vulkan.cpp or no_vulkan.cpp defines these, and the calls that have
// Vulkan's handles.

namespace isomarch::c {

isomarch_buffers vulkan_buffers(const Surface& surface);
isomarch_buffers vulkan_buffers(World& world, const std::optional<Matrix4>& world_to_clip);

} // namespace isomarch::c
