#include "engine/render/offscreen.hpp"

#include "compute/base/fail.hpp"
#include "compute/gl/texture.hpp"
#include "engine/render/raster_state.hpp"

#include <glm/common.hpp>

#include <algorithm>
#include <utility>

namespace isomarch::render {

gl::Handle create_picture(gl::Device& device, std::string_view label, glm::ivec2 size) {
    const gl::Api& gl = device.api();
    gl::Handle picture = gl::create_texture(device, GL_TEXTURE_2D, label, {size, 1}, GL_RGBA8);
    gl.TextureParameteri(picture.name(), GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    for (const GLenum axis : {GL_TEXTURE_WRAP_S, GL_TEXTURE_WRAP_T})
        gl.TextureParameteri(picture.name(), axis, GL_CLAMP_TO_EDGE);
    return picture;
}

Offscreen::Offscreen(Context context, glm::ivec2 size, int samples)
    : context_(std::move(context)), size_(size) {
    gl::Device& device = gl::device_of(context_);
    const gl::Api& gl = device.api();
    samples = std::min(samples, gl::get_integer(gl, GL_MAX_SAMPLES));
    framebuffer_ = gl::create(device, GL_FRAMEBUFFER, gl.CreateFramebuffers, "offscreen");
    const auto attach = [&](GLenum attachment, GLenum format, std::string_view label) {
        gl::Handle buffer = gl::create(device, GL_RENDERBUFFER, gl.CreateRenderbuffers, label);
        gl.NamedRenderbufferStorageMultisample(buffer.name(), samples, format, size.x, size.y);
        gl.NamedFramebufferRenderbuffer(framebuffer_.name(), attachment, GL_RENDERBUFFER,
                                        buffer.name());
        return buffer;
    };
    color_ = attach(GL_COLOR_ATTACHMENT0, GL_RGBA8, "offscreen colour");
    depth_ = attach(GL_DEPTH_ATTACHMENT, GL_DEPTH_COMPONENT24, "offscreen depth");
    if (gl.CheckNamedFramebufferStatus(framebuffer_.name(), GL_DRAW_FRAMEBUFFER) !=
        GL_FRAMEBUFFER_COMPLETE)
        fail(ErrorCode::too_large, "{} cannot hold a picture of {} x {} pixels", device.renderer(),
             size.x, size.y);

    texture_ = create_picture(device, "offscreen picture", size);
    resolved_ = gl::create(device, GL_FRAMEBUFFER, gl.CreateFramebuffers, "offscreen resolved");
    gl.NamedFramebufferTexture(resolved_.name(), GL_COLOR_ATTACHMENT0, texture(), 0);
}

void Offscreen::draw(const Float3& background, const std::function<void()>& work) const {
    gl::Device& device = gl::device_of(context_);
    gl::Scope scope(device);
    const gl::Api& gl = scope.gl;
    scope.preserve(GL_DRAW_FRAMEBUFFER, 0, [&] {
        std::array<GLfloat, 4> viewport{};
        gl.GetFloati_v(GL_VIEWPORT, 0, viewport.data());
        return [&gl, viewport, framebuffer = gl::get_integer(gl, GL_DRAW_FRAMEBUFFER_BINDING)] {
            gl.BindFramebuffer(GL_DRAW_FRAMEBUFFER, framebuffer);
            gl.ViewportIndexedfv(0, viewport.data());
        };
    });
    gl.BindFramebuffer(GL_DRAW_FRAMEBUFFER, framebuffer_.name());
    gl.ViewportIndexedf(0, 0, 0, GLfloat(size_.x), GLfloat(size_.y));
    {
        gl::Scope clearing(device);
        unmask(clearing);
        const std::array color{background[0], background[1], background[2], 0.0F};
        const GLfloat farthest = 1;
        gl.ClearBufferfv(GL_COLOR, 0, color.data());
        gl.ClearBufferfv(GL_DEPTH, 0, &farthest);
    }
    work();
    unmask(scope);
    gl.BlitNamedFramebuffer(framebuffer_.name(), resolved_.name(), 0, 0, size_.x, size_.y, 0, 0,
                            size_.x, size_.y, GL_COLOR_BUFFER_BIT, GL_NEAREST);
}

gpu::Readback Offscreen::read_depth(glm::ivec2 pixel) {
    gl::Device& device = gl::device_of(context_);
    gl::Scope scope(device);
    const gl::Api& gl = scope.gl;
    if (!depth_copies_) {
        resolved_depth_ = gl::create_texture(device, GL_TEXTURE_2D, "offscreen resolved depth",
                                             {size_, 1}, GL_DEPTH_COMPONENT24);
        gl.NamedFramebufferTexture(resolved_.name(), GL_DEPTH_ATTACHMENT, resolved_depth_.name(),
                                   0);
        depth_copies_.emplace(device, "depth", gpu::range_alignment);
    }
    gpu::Readback copy = depth_copies_->take(sizeof(float));
    const glm::ivec2 at = glm::clamp(pixel, glm::ivec2(0), size_ - 1);
    unmask(scope);
    gl.BlitNamedFramebuffer(framebuffer_.name(), resolved_.name(), at.x, at.y, at.x + 1, at.y + 1,
                            at.x, at.y, at.x + 1, at.y + 1, GL_DEPTH_BUFFER_BIT, GL_NEAREST);
    scope.pack_tightly();
    scope.bind_buffer(GL_PIXEL_PACK_BUFFER, gl::name_of(copy.range()));
    // NOLINTNEXTLINE(performance-no-int-to-ptr): OpenGL takes the offset as a pointer.
    auto* const offset = reinterpret_cast<void*>(copy.range().offset);
    gl.GetTextureSubImage(resolved_depth_.name(), 0, at.x, at.y, 0, 1, 1, 1, GL_DEPTH_COMPONENT,
                          GL_FLOAT, sizeof(float), offset);
    copy.send();
    return copy;
}

Image Offscreen::read() const {
    Image image{size_, std::vector<Pixel>(std::size_t(size_.x) * size_.y)};
    gl::Scope scope(gl::device_of(context_));
    scope.pack_tightly();
    scope.gl.GetTextureImage(texture(), 0, GL_RGBA, GL_UNSIGNED_BYTE,
                             GLsizei(image.pixels.size() * sizeof(Pixel)), image.pixels.data());
    const auto row = [&](std::ptrdiff_t y) { return image.pixels.begin() + y * size_.x; };
    for (int y = 0; y < size_.y / 2; ++y)
        std::swap_ranges(row(y), row(y + 1), row(size_.y - 1 - y));
    return image;
}

} // namespace isomarch::render
