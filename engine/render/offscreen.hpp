#pragma once

#include "compute/gl/handle.hpp"
#include "compute/gl/scope.hpp"
#include "compute/gpu/readback.hpp"

#include <isomarch/grid.hpp>

#include <glm/vec2.hpp>

#include <array>
#include <cstdint>
#include <functional>
#include <optional>
#include <vector>

namespace isomarch::render {

/// Red, green, blue and alpha.
using Pixel = std::array<std::uint8_t, 4>;

struct Image {
    glm::ivec2 size{};
    /// Row by row from the top.
    std::vector<Pixel> pixels{};

    const Pixel& at(int x, int y) const { return pixels[std::size_t(y) * size.x + x]; }
};

/// A framebuffer with depth, for pictures without a window. Only `read` waits for the GPU.
class Offscreen {
public:
    /// Takes as many of the samples as the device has; zero turns anti-aliasing off.
    Offscreen(Context context, glm::ivec2 size, int samples = 4);

    glm::ivec2 size() const { return size_; }
    /// Clears to `background`, with alpha 0, and calls `work` with this framebuffer and all of its
    /// viewport bound. Then resolves the samples into `texture`.
    void draw(const Float3& background, const std::function<void()>& work) const;
    /// A GL_TEXTURE_2D of GL_RGBA8.
    GLuint texture() const { return texture_.name(); }
    Image read() const;
    /// Starts a copy of one pixel's depth, a float from 0 to 1. It counts from the bottom left.
    gpu::Readback read_depth(glm::ivec2 pixel);

private:
    Context context_;
    glm::ivec2 size_;
    gl::Handle color_;
    gl::Handle depth_;
    gl::Handle framebuffer_;
    gl::Handle texture_;
    gl::Handle resolved_;
    /// These are made when a depth is first read.
    gl::Handle resolved_depth_;
    std::optional<gpu::ReadbackPool> depth_copies_;
};

/// A GL_TEXTURE_2D of GL_RGBA8 with one level and undefined contents.
gl::Handle create_picture(gl::Device& device, std::string_view label, glm::ivec2 size);

} // namespace isomarch::render
