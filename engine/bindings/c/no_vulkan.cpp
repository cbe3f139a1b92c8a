// A build without Vulkan has the same symbols, so that any program loads with it.
#include "engine/bindings/c/vulkan.hpp"

using namespace isomarch;

namespace {

[[noreturn]] void refuse_vulkan() {
    fail(ErrorCode::unsupported, "this build has no Vulkan back end");
}

} // namespace

isomarch_buffers c::vulkan_buffers(const Surface& /*surface*/) {
    refuse_vulkan();
}

isomarch_buffers c::vulkan_buffers(World& /*world*/, const std::optional<Matrix4>& /*to_clip*/) {
    refuse_vulkan();
}

// NOLINTBEGIN(readability-named-parameter): none is used.
isomarch_status isomarch_context_attach_vulkan(const isomarch_vulkan_device*, isomarch_context**) {
    return c::guarded(refuse_vulkan);
}

isomarch_status isomarch_context_get_vulkan(const isomarch_context*, isomarch_vulkan_device*) {
    return c::guarded(refuse_vulkan);
}

isomarch_status isomarch_vulkan_requirements_create(void*, isomarch_vulkan_requirements**) {
    return c::guarded(refuse_vulkan);
}

void isomarch_vulkan_requirements_destroy(isomarch_vulkan_requirements*) {}

isomarch_status isomarch_context_begin_recording(isomarch_context*, void*, uint64_t, uint64_t) {
    return c::guarded(refuse_vulkan);
}

isomarch_status isomarch_context_end_recording(isomarch_context*) {
    return c::guarded(refuse_vulkan);
}

isomarch_status isomarch_field_from_image(const isomarch_context*, const isomarch_vulkan_image*,
                                          const isomarch_volume_info*, isomarch_field**) {
    return c::guarded(refuse_vulkan);
}
// NOLINTEND(readability-named-parameter)
