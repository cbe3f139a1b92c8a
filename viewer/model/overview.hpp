#pragma once

#include "compute/gl/buffer.hpp"
#include "compute/gl/fence.hpp"

#include <isomarch/field.hpp>

#include <optional>

namespace isomarch::viewer {

/// A coarse copy of a GLSL field on its way to main memory, for its histogram and outline.
class Overview {
public:
    Overview(const Context& context, const FieldShader& shader, const Bounds& bounds);

    /// The samples, once they have arrived. Never waits.
    std::optional<Volume> poll() const;

private:
    Context context_;
    Field field_;
    gl::Buffer copy_;
    std::optional<gl::Fence> fence_;
};

} // namespace isomarch::viewer
