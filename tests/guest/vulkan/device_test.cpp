#include "tests/guest/vulkan/engine.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/spy.hpp"
#include "tests/support/volumes.hpp"
#include "tests/support/vulkan_spy.hpp"

#include <isomarch/renderer.hpp>

#include <algorithm>

namespace isomarch::test {
namespace {

/// Where the order of a method's triangles varies, its sorted corners stand for the mesh.
std::vector<std::array<Double3, 3>> corners_of(const Mesh& mesh, bool sorted) {
    std::vector<std::array<Double3, 3>> corners;
    corners.reserve(mesh.triangles.size());
    for (const auto& [a, b, c] : mesh.triangles)
        corners.push_back({mesh.positions[a], mesh.positions[b], mesh.positions[c]});
    if (sorted)
        std::ranges::sort(corners);
    return corners;
}

} // namespace

TEST_CASE("both back ends give the same triangles in the same order, to the bit") {
    static const auto* const contexts = new std::array{Context::headless(), vulkan::headless()};
    const Method method = GENERATE(from_range(all_methods));
    const Volume volume = GENERATE(
        noise({70, 40, 20}, 2), waves({260, 130, 70}),
        tabulate<std::int16_t>({{40, 41, 42}}, [](glm::ivec3 p) { return p.x * p.y - 19 * p.z; }));
    const auto corners_on = [&](const Context& context) {
        Surface surface(context, {method});
        surface.extract(Field(context, volume), {.level = 0.3, .cap = true});
        return corners_of(surface.read(), method >= Method::atomic);
    };
    const auto expected = corners_on(contexts->front());
    REQUIRE(expected.size() > 1000);
    CHECK((corners_on(contexts->back()) == expected));
}

TEST_CASE("the requirements join what a host asks for, once each") {
    VkPhysicalDeviceVulkan13Features newest{
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_3_FEATURES};
    VkPhysicalDeviceVulkan12Features newer{
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_FEATURES, .pNext = &newest};
    const std::array own{"VK_KHR_swapchain", "VK_KHR_push_descriptor"};
    VkDeviceCreateInfo info{.sType = VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
                            .pNext = &newer,
                            .enabledExtensionCount = 2,
                            .ppEnabledExtensionNames = own.data()};
    vulkan::Requirements requirements;
    requirements.add_to(info);
    requirements.add_to(info);
    CHECK(info.pNext == &newer);
    CHECK(newer.timelineSemaphore == VK_TRUE);
    CHECK(newest.robustImageAccess == VK_TRUE);
    CHECK(std::vector<std::string>(info.ppEnabledExtensionNames,
                                   info.ppEnabledExtensionNames + info.enabledExtensionCount) ==
          std::vector<std::string>{own[0], own[1], "VK_EXT_image_robustness"});
}

TEST_CASE("a device that was made without the requirements is refused") {
    vulkan::DeviceHandles bare = vulkan_host();
    CHECK(vulkan::what_is_missing(bare.instance, bare.physical_device, bare.loader).empty());
    const float priority = 1;
    const VkDeviceQueueCreateInfo queue{.sType = VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO,
                                        .queueCount = 1,
                                        .pQueuePriorities = &priority};
    const VkDeviceCreateInfo info{.sType = VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
                                  .queueCreateInfoCount = 1,
                                  .pQueueCreateInfos = &queue};
    require_success(vkCreateDevice(bare.physical_device, &info, nullptr, &bare.device));
    check_error([&] { return vulkan::attach(bare); }, ErrorCode::no_device, "Requirements");
    vkDestroyDevice(bare.device, nullptr);
    check_error([] { return vulkan::attach({}); }, ErrorCode::invalid_argument, "a queue");
}

TEST_CASE("pipelines go through the host's cache") {
    vulkan::DeviceHandles host = vulkan_host();
    const VkPipelineCacheCreateInfo info{.sType = VK_STRUCTURE_TYPE_PIPELINE_CACHE_CREATE_INFO};
    require_success(vkCreatePipelineCache(host.device, &info, nullptr, &host.pipeline_cache));
    std::ignore = FieldShader(vulkan::attach(host), "float map(vec3 p) { return p.x; }");
    CHECK(last_pipeline_cache == host.pipeline_cache);
    vkDestroyPipelineCache(host.device, host.pipeline_cache, nullptr);
}

TEST_CASE_METHOD(Engine, "hundreds of surfaces share a few allocations") {
    const auto allocations = [] { return vulkan_objects[typeid(VkDeviceMemory).name()]; };
    const Field field(context, ball(10, 3));
    const int before = allocations();
    std::vector<Surface> surfaces;
    for (int count = 0; count < 200; ++count)
        surfaces.emplace_back(context).extract(field);
    CHECK(allocations() - before < 20);
}

TEST_CASE_METHOD(Engine, "a call for one back end refuses a context of the other") {
    const Context opengl = Context::headless();
    check_error([&] { return Surface(context).buffers(); }, ErrorCode::unsupported, "for OpenGL");
    check_error([&] { return Renderer(context); }, ErrorCode::unsupported, "for OpenGL");
    check_error([&] { Field::from_texture(context, 1); }, ErrorCode::unsupported, "for OpenGL");
    check_error([&] { return vulkan::buffers(Surface(opengl)); }, ErrorCode::unsupported,
                "for Vulkan");
    check_error([&] { Surface(opengl).extract(Field(context, ball(4, 1))); },
                ErrorCode::invalid_argument, "different contexts");
}

TEST_CASE("each device that is listed can be opened, and no other") {
    for (const GpuInfo& listed : vulkan::headless_gpus()) {
        const Context context = vulkan::headless_on(listed);
        CHECK(context.renderer() == listed.name);
        CHECK(context.backend() == Backend::vulkan);
        check_error([&] { return Context::headless_on(listed); }, ErrorCode::no_device, "OpenGL");
    }
    const GpuInfo listed = Context::headless_gpus().at(0);
    CHECK(Context::headless_on(listed).renderer() == listed.name);
    check_error([&] { return vulkan::headless_on(listed); }, ErrorCode::no_device, "Vulkan 1.2");
    check_error([] { return vulkan::headless_on({Backend::vulkan, 99}); }, ErrorCode::no_device,
                "device 99");
}

} // namespace isomarch::test
