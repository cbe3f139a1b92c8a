#include "viewer/ui/widgets/picture.hpp"

#include "compute/gl/device.hpp"

#include <glm/common.hpp>

#include <bit>
#include <cstdint>

namespace isomarch::viewer {

glm::ivec2 pixels_of(const Rectangle& place) {
    return glm::max(glm::round(place.size * vec2(ImGui::GetIO().DisplayFramebufferScale)), 1.0F);
}

void draw_picture(const Context& context, unsigned texture, const Rectangle& place) {
    const auto blend_premultiplied = [](const ImDrawList*, const ImDrawCmd* command) {
        static_cast<gl::Device*>(command->UserCallbackData)
            ->api()
            .BlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    };
    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.AddCallback(blend_premultiplied, &gl::device_of(context));
    list.AddImage(std::bit_cast<ImTextureID>(std::uintptr_t{texture}), place.corner, place.end(),
                  {0, 1}, {1, 0});
    // NOLINTNEXTLINE(performance-no-int-to-ptr): ImGui defines this callback as a number.
    list.AddCallback(ImDrawCallback_ResetRenderState, nullptr);
}

} // namespace isomarch::viewer
