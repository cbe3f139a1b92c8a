#pragma once

#include "engine/field/glsl/loop_guard.hpp"
#include "engine/field/shader_parameters.hpp"

#include <isomarch/field_shader.hpp>

namespace isomarch {

/// Drivers reset a GPU that stays busy for a few seconds, and a user's function may be slow.
inline constexpr glm::ivec3 most_samples_per_dispatch(128, 128, 64);

struct FieldShader::State {
    State(Context owner, const UserGlsl& code, const std::string& wanted_entry);

    /// Fills `texels` of a texture of gpu::float_bits whose first texel is at `tile_origin` in the
    /// grid.
    void sample(const gpu::Texture& texture, const Region& texels, const Affine& to_world,
                const Int3& tile_origin);

    Context context;
    Bounds bounds;
    std::string entry;
    LoopGuard loop_guard;
    std::unique_ptr<gpu::Program> program;
    ShaderParameters parameters;
};

} // namespace isomarch
