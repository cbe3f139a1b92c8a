#pragma once

#include "engine/field/glsl/loop_guard.hpp"
#include "engine/terrain/space.hpp"

#include <memory>

namespace isomarch::terrain {

/// A user's function for the ground before any edit, compiled into fill.comp.
struct Fill {
    /// Without `source` all is air.
    Fill(gpu::Device& device, const std::string& source,
         std::span<const ShaderParameter> parameters, const std::vector<ShaderResource>& resources,
         bool keeps_materials);

    /// Whether samples have a material in their lowest bits.
    bool has_materials;
    UserGlsl code;
    LoopGuard loop_guard;
    std::unique_ptr<gpu::Program> program;
};

} // namespace isomarch::terrain
