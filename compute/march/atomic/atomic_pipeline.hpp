#pragma once

#include "compute/march/common/pipeline.hpp"

namespace isomarch::march {

/// The baselines `atomic` and `atomic_grouped`: one pass that appends, and one that commits.
class AtomicPipeline final : public Pipeline {
public:
    AtomicPipeline(gpu::Device& device, Method method, Experiment experiment)
        : Pipeline(device, experiment), grouped_(method == Method::atomic_grouped) {}

    unsigned mesh_copies() const override { return 2; }
    std::size_t working_bytes() const override;

private:
    void run_passes(gpu::Commands& commands, const Source& source, const Target& target,
                    const Job& job) override;
    /// For buffers of several ranges; see batch.glsl.
    void append_in_batches(gpu::Commands& commands, const gpu::Program& append, ivec3 groups,
                           const Target& target, const Job& job);

    bool grouped_;
    gpu::Buffer staged_vertices_;
    gpu::Buffer staged_indices_;
    gpu::Buffer before_batch_;
};

} // namespace isomarch::march
