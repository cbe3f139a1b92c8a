#include "viewer/model/scene/overview.hpp"

#include "engine/field/field_state.hpp"

namespace isomarch::viewer {
namespace {

constexpr int overview_resolution = 48;

} // namespace

Overview::Overview(const Context& context, const FieldShader& shader, const Bounds& bounds)
    : field_(context, shader, Grid::dividing(bounds, overview_resolution)),
      samples_(detail::Access::state(field_).read_back()) {}

std::optional<Volume> Overview::poll() const {
    if (!samples_.has_arrived())
        return std::nullopt;
    const auto bytes = samples_.get<std::byte>();
    return Volume(field_.info(), {bytes.begin(), bytes.end()});
}

} // namespace isomarch::viewer
