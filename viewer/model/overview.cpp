#include "viewer/model/overview.hpp"

#include "compute/gl/scope.hpp"
#include "compute/gl/texture.hpp"
#include "engine/field/field_state.hpp"

namespace isomarch::viewer {
namespace {

constexpr int overview_resolution = 48;

} // namespace

Overview::Overview(const Context& context, const FieldShader& shader, const Bounds& bounds)
    : context_(context), field_(context, shader, Grid::dividing(bounds, overview_resolution)),
      copy_(gl::device_of(context), "overview", field_.grid().sample_count() * sizeof(float),
            gl::BufferUse::readback) {
    gl::Scope scope(gl::device_of(context));
    scope.pack_tightly();
    scope.bind_buffer(GL_PIXEL_PACK_BUFFER, copy_.name());
    scope.gl.MemoryBarrier(GL_TEXTURE_UPDATE_BARRIER_BIT);
    scope.gl.GetTextureImage(detail::Access::state(field_).texture, 0, gl::float_bits.format,
                             gl::float_bits.type, GLsizei(copy_.size()), nullptr);
    fence_.emplace(gl::device_of(context));
}

std::optional<Volume> Overview::poll() const {
    if (!fence_ || !fence_->passed())
        return std::nullopt;
    const auto bytes = copy_.mapped<std::byte>(0, copy_.size());
    return Volume(field_.info(), {bytes.begin(), bytes.end()});
}

} // namespace isomarch::viewer
