#pragma once

#include "compute/gpu/readback.hpp"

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
    Field field_;
    gpu::Readback samples_;
};

} // namespace isomarch::viewer
