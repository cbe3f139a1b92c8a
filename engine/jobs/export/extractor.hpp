#pragma once

#include "engine/jobs/export/mesh_output.hpp"
#include "engine/jobs/export/samples.hpp"

#include <stdexcept>

namespace isomarch::jobs {

/// Extracts a job's surfaces, on the device that suits it.
class Extractor {
public:
    /// It refers to both.
    Extractor(const ExportJob& job, LazyContext& context);

    bool is_on_cpu() const { return on_cpu_; }
    /// The way to a surface, with the job's cap and edges. Take it within `with_fallback`. It
    /// refers to its arguments.
    OutputMesh surface(const Samples& samples, const InputOptions& steps, ExtractOptions options,
                       const Progress& progress);

    /// If the GPU fails during `work` and the job allows it, does all of that again on the CPU,
    /// since only tiles of one device agree to the bit.
    template <typename Work>
    auto with_fallback(const Work& work) {
        try {
            return work();
        } catch (const GpuFailure& failure) {
            on_cpu_ = true;
            gpu_failure_ = failure.what();
            return work();
        }
    }

    /// Says which device it was.
    void describe(ExportReport& report);

private:
    struct GpuFailure : std::runtime_error {
        using runtime_error::runtime_error;
    };

    void extract(const Samples& samples, const InputOptions& steps, const ExtractOptions& options,
                 const Progress& progress, const TileSink& sink);
    bool is_free_to_use_cpu() const;
    bool chooses_cpu();
    std::unique_ptr<TileMesher> make_mesher(const Samples& samples, const InputOptions& steps,
                                            const Progress& progress);

    const ExportJob& job_;
    LazyContext& context_;
    bool on_cpu_;
    std::string gpu_failure_;
};

} // namespace isomarch::jobs
