#include "compute/base/fail.hpp"
#include "compute/vulkan/device.hpp"
#include "compute/vulkan/texture.hpp"
#include "engine/field/field_state.hpp"

#include <isomarch/vulkan.hpp>

#include <algorithm>

namespace isomarch::vulkan {

Field field_from_image(const Context& context, const Image& image, const TextureOptions& options) {
    vk::Device& device = vk::device_of(context);
    if (!image.image)
        fail(ErrorCode::invalid_argument, "the image is null");
    const auto [width, height, depth] = image.extent;
    const std::uint32_t most = std::min(device.link.properties.basic.limits.maxImageDimension3D,
                                        std::uint32_t{longest_exact_side});
    if (std::max({width, height, depth}) > most)
        fail(ErrorCode::too_large, "an image of {} x {} x {} exceeds the {} samples a side of {}",
             width, height, depth, most, device.renderer());
    if (image.layout == VK_IMAGE_LAYOUT_UNDEFINED)
        fail(ErrorCode::invalid_argument, "an image cannot be read in the undefined layout");
    return detail::Access::make<Field>(
        context,
        std::make_unique<vk::Texture>(device, image.image, image.format,
                                      glm::ivec3(width, height, depth), image.mip_level,
                                      image.layout),
        options);
}

} // namespace isomarch::vulkan
