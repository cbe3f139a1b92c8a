#include "tests/guest/vulkan/engine.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/mesh_checks.hpp"
#include "tests/support/reference_mesher.hpp"
#include "tests/support/volumes.hpp"

#include <algorithm>

namespace isomarch::test {
namespace {

constexpr Int3 image_size{12, 7, 9};

template <typename T>
Volume ripples(double least = 0, int phase = 0) {
    return tabulate<T>({image_size}, [&](glm::ivec3 p) {
        return least + (p.x * 17 + p.y * p.z * 5 + phase) % 101;
    });
}

struct ImageHost : Engine {
    /// The samples are to go into its second level.
    vulkan::Image make_image(VkFormat format) {
        const VkExtent3D extent{image_size[0], image_size[1], image_size[2]};
        const VkImageCreateInfo info{
            .sType = VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO,
            .imageType = VK_IMAGE_TYPE_3D,
            .format = format,
            .extent = {2 * extent.width, 2 * extent.height, 2 * extent.depth},
            .mipLevels = 2,
            .arrayLayers = 1,
            .samples = VK_SAMPLE_COUNT_1_BIT,
            .usage = VK_IMAGE_USAGE_SAMPLED_BIT | VK_IMAGE_USAGE_TRANSFER_DST_BIT};
        VkImage image = VK_NULL_HANDLE;
        require_success(vkCreateImage(device, &info, nullptr, &image));
        VkMemoryRequirements needs{};
        vkGetImageMemoryRequirements(device, image, &needs);
        require_success(vkBindImageMemory(device, image, allocate(needs, 0), 0));
        at_end([this, image] { vkDestroyImage(device, image, nullptr); });
        return {.image = image, .format = format, .extent = extent, .mip_level = 1};
    }

    void upload(VkCommandBuffer commands, const vulkan::Image& image, const Volume& samples) {
        const auto change_layout = [&](VkImageLayout from, VkImageLayout to) {
            const VkImageMemoryBarrier barrier{
                .sType = VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER,
                .srcAccessMask = VK_ACCESS_TRANSFER_WRITE_BIT,
                .dstAccessMask = VK_ACCESS_TRANSFER_WRITE_BIT,
                .oldLayout = from,
                .newLayout = to,
                .image = image.image,
                .subresourceRange = {VK_IMAGE_ASPECT_COLOR_BIT, image.mip_level, 1, 0, 1}};
            vkCmdPipelineBarrier(commands, VK_PIPELINE_STAGE_TRANSFER_BIT,
                                 VK_PIPELINE_STAGE_TRANSFER_BIT, 0, 0, nullptr, 0, nullptr, 1,
                                 &barrier);
        };
        const MappedBuffer staging = make_buffer(samples.bytes().size());
        std::ranges::copy(samples.bytes(), staging.bytes.begin());
        const VkBufferImageCopy whole{
            .imageSubresource = {VK_IMAGE_ASPECT_COLOR_BIT, image.mip_level, 0, 1},
            .imageExtent = image.extent};
        change_layout(VK_IMAGE_LAYOUT_UNDEFINED, VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL);
        vkCmdCopyBufferToImage(commands, staging.buffer, image.image,
                               VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL, 1, &whole);
        change_layout(VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL, image.layout);
    }

    /// The host writes the image and has it meshed in one frame.
    void check_frame(const vulkan::Image& image, const Field& field, const Volume& samples,
                     double level) {
        frame([&](VkCommandBuffer commands) {
            upload(commands, image, samples);
            surface.extract(field, {.level = level, .cap = true, .mode = ExtractMode::per_frame});
        });
        CHECK(difference(surface.read(), reference_mesh(samples, level, Side::above, true)) == "");
    }

    void check_format(VkFormat format, const Volume& samples, double level, double slope = 1) {
        CAPTURE(format);
        const vulkan::Image image = make_image(format);
        check_frame(image, vulkan::field_from_image(context, image, {.slope = slope}), samples,
                    level);
    }

    Surface surface{context, {Method::scan, 10'000, 10'000}};
};

} // namespace

TEST_CASE_METHOD(ImageHost, "a host's image is meshed in any format") {
    check_format(VK_FORMAT_R32_SFLOAT, ripples<float>(), 50.3);
    check_format(VK_FORMAT_R8_UNORM, ripples<std::uint8_t>(), 50.3, 255);
    check_format(VK_FORMAT_R8_UINT, ripples<std::uint8_t>(150), 200.3);
    check_format(VK_FORMAT_R16_SINT, ripples<std::int16_t>(-70), -20.3);
    check_format(VK_FORMAT_R32_SINT, ripples<std::int32_t>(-2e9), -2e9 + 50.3);
    check_format(VK_FORMAT_R32_UINT, ripples<std::uint32_t>(4e9), 4e9 + 50.3);
}

TEST_CASE_METHOD(ImageHost, "a host's image and buffer are read in place") {
    const vulkan::Image image = make_image(VK_FORMAT_R32_SFLOAT);
    const Field in_image = vulkan::field_from_image(context, image);
    const MappedBuffer buffer = make_buffer(ripples<float>().bytes().size());
    const Field in_buffer = Field::from_buffer(
        context, vulkan::slice(buffer.buffer, 0, buffer.bytes.size()), {{image_size}});
    for (const int phase : {0, 40, 70}) {
        const Volume samples = ripples<float>(0, phase);
        check_frame(image, in_image, samples, 50.3);
        const Mesh from_image = surface.read();
        std::ranges::copy(samples.bytes(), buffer.bytes.begin());
        surface.extract(in_buffer, {.level = 50.3, .cap = true});
        CHECK(difference(surface.read(), from_image, {}, to_the_bit) == "");
    }
}

TEST_CASE_METHOD(ImageHost, "a shader reads the host's image through its sampler") {
    const vulkan::Image image = make_image(VK_FORMAT_R8_UINT);
    const Volume samples = ripples<std::uint8_t>();
    frame([&](VkCommandBuffer commands) { upload(commands, image, samples); });
    const VkImageViewCreateInfo view_info{
        .sType = VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO,
        .image = image.image,
        .viewType = VK_IMAGE_VIEW_TYPE_3D,
        .format = image.format,
        .subresourceRange = {VK_IMAGE_ASPECT_COLOR_BIT, 1, 1, 0, 1}};
    const VkSamplerCreateInfo sampler_info{.sType = VK_STRUCTURE_TYPE_SAMPLER_CREATE_INFO};
    VkImageView view = VK_NULL_HANDLE;
    VkSampler sampler = VK_NULL_HANDLE;
    require_success(vkCreateImageView(device, &view_info, nullptr, &view));
    require_success(vkCreateSampler(device, &sampler_info, nullptr, &sampler));
    at_end([=, this] {
        vkDestroyImageView(device, view, nullptr);
        vkDestroySampler(device, sampler, nullptr);
    });

    const char* const source =
        "uniform usampler3D t; float map(vec3 p) { return float(texelFetch(t, ivec3(p), 0).x); }";
    const FieldShader shader(context, source, {.resources = {vulkan::texture("t", view, sampler)}});
    surface.extract(Field(context, shader, samples.grid()), {.level = 50.3});
    CHECK(difference(surface.read(), reference_mesh(samples, 50.3, Side::below)) == "");
    check_error([&] { FieldShader(context, source, {.resources = {{.name = "t"}}}); },
                ErrorCode::invalid_argument, "an image view");
}

TEST_CASE_METHOD(ImageHost, "an image that is unfit is refused") {
    const auto refuses = [&](const auto& change, ErrorCode code, std::string_view words) {
        vulkan::Image image = make_image(VK_FORMAT_R32_SFLOAT);
        change(image);
        check_error([&] { return vulkan::field_from_image(context, image); }, code, words);
    };
    refuses([](auto& image) { image.image = VK_NULL_HANDLE; }, ErrorCode::invalid_argument, "null");
    refuses([](auto& image) { image.extent = {}; }, ErrorCode::invalid_argument, "no samples");
    refuses([](auto& image) { image.extent.depth = ~0U; }, ErrorCode::too_large, "a side");
    refuses([](auto& image) { image.format = VK_FORMAT_UNDEFINED; }, ErrorCode::unsupported, "red");
}

} // namespace isomarch::test
