#pragma once

#include "compute/gpu/device.hpp"
#include "compute/vulkan/api.hpp"

#include <isomarch/vulkan_device.hpp>

#include <optional>

namespace isomarch::vk {

/// What every part of the back end needs: the device's handles and functions, and what its results
/// mean.
class Link {
public:
    explicit Link(const vulkan::DeviceHandles& given);

    /// Throws unless making `what` has succeeded.
    void check(VkResult result, std::string_view what);
    /// Commands have gone missing, so nothing on the GPU can be trusted from now on.
    /// The cause is a literal, to end the message.
    void note_loss(std::string_view cause = "") { loss_ = loss_.value_or(cause); }
    void require_not_lost() const;

    /// Whether the instance has the extension for debuggers. Without it `label` does nothing.
    bool has_labels() const { return api.SetDebugUtilsObjectNameEXT != nullptr; }
    void label(VkObjectType type, std::uint64_t object, std::string_view text) const;

    vulkan::DeviceHandles handles;
    VkDevice device;
    Api api;
    Properties properties;

private:
    std::optional<std::string_view> loss_;
};

bool means_no_memory(VkResult result);

GpuInfo info_of(const Properties& properties, int index);

} // namespace isomarch::vk
