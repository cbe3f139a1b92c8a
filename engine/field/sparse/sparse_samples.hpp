#pragma once

#include "engine/field/sampler.hpp"

namespace isomarch {

/// Samples a function whose slope is bounded, from coarse to fine, and only near the level. The
/// level comes with an extraction, so the sampling waits for that. See docs/algorithm.md.
class SparseSamples {
public:
    SparseSamples(gpu::Device& device, const gpu::Texture& texture);

    /// Takes on the function as its parameters now are.
    void defer(std::shared_ptr<Sampler> sampler, const Placement& placement);
    /// The texture has its samples from elsewhere.
    void drop() { sampler_.reset(); }
    bool is_deferred() const { return sampler_ != nullptr; }

    /// Takes the samples that a mesh at this level reads, and returns Source::key_ranges.
    gpu::BufferRange sample_near(double level);
    /// Afterwards, puts each of the others on its side of the level.
    void fill();
    /// Takes all samples, after which nothing is deferred.
    void complete();

private:
    void set_uniforms(const gpu::Program& pass, double level) const;
    void run_passes(double level);

    gpu::Device* device_;
    const gpu::Texture* texture_;
    glm::ivec3 block_counts_;
    gpu::Buffer blocks_;
    gpu::Buffer key_ranges_;
    gpu::Buffer plan_;

    std::shared_ptr<Sampler> sampler_;
    ShaderParameters::Snapshot parameters_;
    Placement placement_;
    std::optional<double> sampled_level_;
    bool is_filled_ = false;
};

} // namespace isomarch
