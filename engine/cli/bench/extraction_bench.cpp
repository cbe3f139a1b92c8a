#include "engine/cli/bench/extraction_bench.hpp"

#include "compute/base/fail.hpp"
#include "compute/march/methods.hpp"
#include "engine/cli/bench/fingerprint.hpp"
#include "engine/extract/surface_state.hpp"

namespace isomarch::bench {
namespace {

using march::Experiment;

struct Variant {
    std::string_view name;
    Method method;
    Experiment experiment;
    bool leaves_a_mesh;
};

constexpr std::array experiments{
    Variant{"atomic-no-stores", Method::atomic, Experiment::without_stores, false},
    Variant{"atomic-no-stores-work-kept", Method::atomic, Experiment::without_stores_work_kept,
            false},
    Variant{"scan-cell-loop", Method::scan_cell, Experiment::loop_per_cell, true},
    Variant{"atomic-grouped-loop", Method::atomic_grouped, Experiment::loop_per_cell, true}};

constexpr std::array subgroup_experiments{
    Variant{"atomic-grouped-subgroups", Method::atomic_grouped, Experiment::subgroup_sums, true},
    Variant{"atomic-per-subgroup", Method::atomic_grouped, Experiment::atomic_per_subgroup, true}};

class WorkloadRun {
public:
    WorkloadRun(const Context& context, const Workload& workload,
                const jobs::TimingOptions& options)
        : context_(context), workload_(&workload), options_(options),
          field_(workload.make_field(context)) {}

    const VolumeInfo& info() const { return field_.info(); }

    MethodResult time(const Variant& variant) {
        Surface surface(context_, {.method = variant.method});
        detail::Access::state(surface).pipeline =
            march::make_pipeline(gpu::device_of(context_), variant.method, variant.experiment);
        try {
            surface.extract(field_, {.level = workload_->level});
        } catch (const Error& error) {
            if (error.code() != ErrorCode::too_large || variant.method == Method::scan)
                throw;
            return {std::string(variant.name), "its mesh is beyond this device"};
        }
        const jobs::Timing timing = jobs::time_gpu(context_, options_, [&] {
            jobs::forget_earlier_extractions(field_);
            surface.extract(field_, {.level = workload_->level, .mode = ExtractMode::per_frame});
        });
        if (variant.leaves_a_mesh)
            check(surface, variant.name);
        return {std::string(variant.name), {}, timing, surface.status()};
    }

    jobs::Timing time_relevel() {
        Surface surface(context_);
        surface.extract(field_, {.level = workload_->nearby_level});
        surface.extract(field_, {.level = workload_->level});
        bool nearby = false;
        const jobs::Timing timing = jobs::time_gpu(context_, options_, [&] {
            nearby = !nearby;
            surface.extract(field_, {.level = nearby ? workload_->nearby_level : workload_->level,
                                     .mode = ExtractMode::per_frame});
        });
        surface.extract(field_, {.level = workload_->level});
        check(surface, "a re-level");
        return timing;
    }

private:
    void check(const Surface& surface, std::string_view name) {
        const std::uint32_t found = fingerprint(surface);
        if (!expected_)
            expected_ = found;
        if (found != expected_ || surface.status().state != SurfaceState::current)
            fail(ErrorCode::bad_data, "on {}, {} and scan give different triangles",
                 workload_->name, name);
    }

    Context context_;
    const Workload* workload_;
    jobs::TimingOptions options_;
    Field field_;
    std::optional<std::uint32_t> expected_;
};

} // namespace

WorkloadResult bench_extraction(const Context& context, const Workload& workload,
                                double bytes_per_ms, const jobs::TimingOptions& options) {
    WorkloadRun run(context, workload, options);
    WorkloadResult result{workload.name, run.info()};
    for (const Method method : all_methods)
        result.methods.push_back(run.time({name(method), method, Experiment::none, true}));
    for (const Variant& experiment : experiments)
        result.experiments.push_back(run.time(experiment));
    if (gpu::device_of(context).has_subgroup_sums())
        for (const Variant& experiment : subgroup_experiments)
            result.experiments.push_back(run.time(experiment));
    result.relevel = run.time_relevel();

    const SurfaceStatus& mesh = result.methods.front().status;
    const std::size_t sample_bytes = std::min(size_of(run.info().type), sizeof(float));
    result.floor_ms =
        double(run.info().grid.sample_count() * sample_bytes + mesh.vertices * march::vertex_bytes +
               mesh.triangles * march::triangle_bytes) /
        bytes_per_ms;
    return result;
}

} // namespace isomarch::bench
