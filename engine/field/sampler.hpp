#pragma once

#include "engine/field/glsl/loop_guard.hpp"
#include "engine/field/paint/painters.hpp"
#include "engine/field/shader_parameters.hpp"

#include <isomarch/field_shader.hpp>

namespace isomarch {

/// Where a texture's samples are taken.
struct Placement {
    Affine to_world{};
    /// A tile is sampled through the whole grid's transform, so that tiles agree to the bit.
    Int3 tile_origin{};
    /// A process cannot end before the GPU has done what it was given. This keeps that short, by
    /// waiting between dispatches.
    bool is_paced = false;
};

/// Runs a user's function. A FieldShader shares it with the fields that have yet to be sampled.
class Sampler {
public:
    /// What an invocation of sample.comp takes.
    enum class Stage : unsigned { all_samples, block_middles, cell_middles, listed_samples };

    Sampler(Context owner, const UserGlsl& code, const std::string& entry,
            std::optional<double> bound, std::vector<ShaderResource> resources);

    /// Fills `texels` of a texture of gpu::float_bits.
    void sample(const gpu::Texture& texture, const Region& texels, const Placement& placement);

    /// The steps of `sample`, for SparseSamples. Between these two, the stages may run.
    void begin(gpu::Commands& commands, const gpu::Texture& texture, const Placement& placement);
    void end(gpu::Commands& commands);
    void run_over_box(gpu::Commands& commands, Stage stage, const Region& box);
    /// Each dispatch takes every `parts`th work group's share of the list.
    void run_over_list(gpu::Commands& commands, Stage stage, const gpu::BufferRange& command,
                       unsigned parts);
    const gpu::Program& program() const { return *program_; }

    /// The steepest slope seen so far, if that is beyond the bound.
    std::optional<double> excess_slope(bool waits);
    /// Whether `excess_slope` has seen all samples.
    bool is_checked() const { return !has_unchecked_samples_ && !slope_copy_; }

    bool has_color() const { return painter_.has_value(); }
    /// Throws why not, if it has no colour.
    ShaderPainter& painter();
    /// A FieldProbe. The first call compiles.
    std::vector<FieldPoint> probe(std::span<const Double3> points, double step);

    const Context context;
    const std::optional<double> lipschitz;

private:
    void hand_over(gpu::Commands& commands);
    void compile_color();

    UserGlsl code_;
    std::string entry_;
    LoopGuard loop_guard_;
    std::unique_ptr<gpu::Program> program_;
    bool is_paced_ = false;
    gpu::SharedFence last_dispatch_;

    gpu::Buffer slope_;
    gpu::ReadbackPool slope_copies_;
    std::optional<gpu::Readback> slope_copy_;
    bool has_unchecked_samples_ = false;
    float steepest_ = 0;

    std::optional<ShaderPainter> painter_;
    std::string color_problem_;
    std::optional<ShaderPainter> prober_;

public:
    ShaderParameters parameters;
};

struct FieldShader::State {
    Bounds bounds;
    std::string entry;
    std::shared_ptr<Sampler> sampler;
};

inline const std::shared_ptr<Sampler>& sampler_of(const FieldShader& shader) {
    return detail::Access::state(shader).sampler;
}

} // namespace isomarch
