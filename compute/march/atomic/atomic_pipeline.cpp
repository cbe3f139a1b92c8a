#include "compute/march/atomic/atomic_pipeline.hpp"

#include "compute/base/pieces.hpp"
#include "compute/march/atomic/atomic.comp.hpp"
#include "compute/march/atomic/atomic_commit.comp.hpp"
#include "compute/march/atomic/atomic_grouped.comp.hpp"

#include <cassert>

namespace isomarch::march {

void AtomicPipeline::run_passes(gl::Scope& scope, const Source& source, const Job& job) {
    assert(job.box_count == 1);
    const auto& append =
        grouped_ ? sampling_program("atomic_grouped", shaders::atomic_grouped_comp, source)
                 : sampling_program("atomic", shaders::atomic_comp, source);
    const auto& commit =
        gl::compute_program(device(), "atomic_commit", shaders::atomic_commit_comp);

    const ivec3 group_cells(atomic_group_width, atomic_group_height, atomic_group_depth);
    scope.bind_range(GL_ATOMIC_COUNTER_BUFFER, tally_binding, tallies());
    scope.dispatch(append, pieces_covering(job.box_size - 1, group_cells));
    scope.gl.MemoryBarrier(GL_SHADER_STORAGE_BARRIER_BIT);
    scope.dispatch(commit, {1, 1, 1});
}

} // namespace isomarch::march
