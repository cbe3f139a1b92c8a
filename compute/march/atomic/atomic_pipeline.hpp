#pragma once

#include "compute/march/common/pipeline.hpp"

namespace isomarch::march {

/// The baselines `atomic` and `atomic_grouped`: one pass that appends, and one that commits.
class AtomicPipeline final : public Pipeline {
public:
    AtomicPipeline(gl::Device& device, Method method, Experiment experiment)
        : Pipeline(device, experiment), grouped_(method == Method::atomic_grouped) {}

    unsigned mesh_copies() const override { return 2; }

private:
    void run_passes(gl::Scope& scope, const Source& source, const Job& job) override;

    bool grouped_;
};

} // namespace isomarch::march
