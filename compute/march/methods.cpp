#include "compute/march/methods.hpp"

#include "compute/march/atomic/atomic_pipeline.hpp"
#include "compute/march/scan/scan_pipeline.hpp"

namespace isomarch::march {

std::unique_ptr<Pipeline> make_pipeline(gpu::Device& device, Method method, Experiment experiment) {
    if (method == Method::scan || method == Method::scan_cell)
        return std::make_unique<ScanPipeline>(device, method, experiment);
    return std::make_unique<AtomicPipeline>(device, method, experiment);
}

} // namespace isomarch::march
