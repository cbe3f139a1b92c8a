#include "engine/jobs/export_job.hpp"

#include "compute/base/fail.hpp"
#include "engine/core/level.hpp"
#include "engine/core/regions.hpp"
#include "engine/cpu/cpu_tiles.hpp"
#include "engine/extract/gpu_tiles.hpp"
#include "engine/geometry/mesh/shapes.hpp"
#include "engine/io/files/input_file.hpp"
#include "engine/jobs/mesh_output.hpp"
#include "engine/jobs/samples.hpp"
#include "engine/jobs/units.hpp"

#include <isomarch/blur.hpp>

#include <fmt/format.h>

#include <future>

namespace isomarch::jobs {
namespace {

namespace fs = std::filesystem;

void check_output(const ExportJob& job, const fs::path& output) {
    if (std::error_code missing; fs::equivalent(job.input, output, missing))
        fail(ErrorCode::invalid_argument, "{} is the input itself; write to another file",
             output.string());
    const MeshWriter trial(output, {.scale = job.scale});
}

/// All that can be refused before the input is read.
void check(const ExportJob& job) {
    if ((job.input_options.label || job.all_labels) && job.kind() != InputKind::volume)
        fail(ErrorCode::invalid_argument, "{} is a distance field, and only a volume has labels",
             job.input.string());
    if (job.device == Device::cpu && job.method != Method::scan)
        fail(ErrorCode::invalid_argument, "the method {} runs only on a GPU, and not on the CPU",
             name(job.method));
    blur_halo(job.input_options.blur);
    finish({}, job.finish);
    check_output(job, job.output);
}

fs::path output_for(const fs::path& output, LabelValue label) {
    fs::path name = output.stem();
    name += fmt::format("_{}", label.to_string());
    name += output.extension();
    return output.parent_path() / name;
}

void add_up(ExportReport& total) {
    Box box;
    Measurements& sum = total.measurements;
    for (const ExportReport& part : total.labels) {
        const Measurements& measured = part.measurements;
        total.vertices += part.vertices;
        total.triangles += part.triangles;
        total.streamed = total.streamed || part.streamed;
        sum.area += measured.area;
        sum.volume += measured.volume;
        sum.closed = sum.closed && measured.closed;
        sum.components += measured.components;
        sum.genus += measured.genus;
        if (part.triangles > 0) {
            box.include(Box{to_glm(measured.bounds.lower), to_glm(measured.bounds.upper)});
            sum.bounds = box.bounds();
        }
    }
}

/// The GPU could not finish an extraction, which is to be done again on the CPU.
struct GpuFailure : std::runtime_error {
    using runtime_error::runtime_error;
};

/// A file or the welder can be too large as well, but only the GPU's errors name the device.
bool is_from(const Context& gpu, const Error& error) {
    using enum ErrorCode;
    if (error.code() == too_large)
        return std::string_view(error.what()).find(gpu.renderer()) != std::string_view::npos;
    return error.code() == device_lost || error.code() == no_device || error.code() == shader;
}

class Export {
public:
    Export(ExportJob job, LazyContext& context, const Progress& progress, StageClock& clock)
        : job_(std::move(job)), context_(context), progress_(progress), clock_(clock) {}

    ExportReport run() {
        load_samples();
        InputOptions& steps = job_.input_options;
        steps.keeps_values = job_.level.has_value();
        steps.label = labels_to_mesh(info(), steps);
        InputNotes notes = samples_.notes();
        level_ = choose_level(notes);
        ExportReport report = job_.all_labels ? write_labels() : write(job_, {}, progress_);
        report.notes = std::move(notes);
        if (const FieldShader* const shader = samples_.shader()) {
            report.lipschitz = shader->lipschitz();
            report.excess_slope = shader->read_excess_slope();
        }
        return report;
    }

private:
    const VolumeInfo& info() const { return samples_.source().info; }

    double choose_level(InputNotes& notes) const {
        if (job_.level)
            return *job_.level;
        if (job_.input_options.label || job_.all_labels)
            return mask_level;
        if (job_.kind() != InputKind::volume)
            return 0;
        const double level = suggest_level(samples_.histogram());
        note_lost_labels(samples_.source(), samples_.parts(), level, notes);
        return level;
    }

    /// Such a level leaves nothing, or only the walls around samples that are not finite.
    bool may_miss_values(const ExportReport& report) const {
        if (report.triangles == 0 || report.label)
            return !report.all_dropped && !report.label;
        if (!is_floating(info().type) ||
            (report.measurements.closed && report.measurements.volume > 0))
            return false;
        const Histogram middle = histogram(middle_slice(samples_.source()), 1);
        return level_ <= middle.lowest || level_ > middle.highest;
    }

    bool is_free_to_use_cpu() const {
        return job_.device == Device::automatic && job_.gpu == GpuChoice{} &&
               job_.method == Method::scan && job_.kind() != InputKind::glsl;
    }

    /// The CPU is done with a volume before a GPU has started and has its samples; see
    /// docs/performance.md. It is also far faster than a software renderer.
    bool choose_cpu() {
        const bool has_gpu = context_.is_started() && !context_.get().is_software();
        return job_.device == Device::cpu || (is_free_to_use_cpu() && !has_gpu);
    }

    void load_samples() {
        if (on_cpu_ || context_.is_started()) {
            samples_.load();
            return;
        }
        // A context serves only the thread that has made it.
        std::future<void> loading = std::async([this] { samples_.load(); });
        const std::string reading = clock_.enter("starting the GPU");
        context_.get();
        clock_.enter(reading);
        loading.get();
    }

    std::unique_ptr<TileMesher> make_mesher(const InputOptions& steps, const Progress& progress) {
        if (!on_cpu_ && samples_.shader() != nullptr && steps.mask.empty() && !steps.crop &&
            steps.blur == 0)
            return gpu_tile_mesher(*samples_.shader(), info().grid, job_.method);
        VolumeSource source =
            with_steps((whole_segment_ ? *whole_segment_ : samples_).source(), steps, progress);
        return on_cpu_ ? cpu_tile_mesher(std::move(source))
                       : gpu_tile_mesher(context_.get(), std::move(source), job_.method);
    }

    void extract(const InputOptions& steps, const ExtractOptions& options, std::uint64_t memory,
                 const Progress& progress, const TileSink& sink) {
        // Once the first tile is done, the blurring of the others counts as meshing.
        double meshed = 0;
        const Progress meshing = [&](std::string_view stage, double fraction) {
            return progress(stage, meshed = fraction);
        };
        const Progress blurring = [&](std::string_view stage, double fraction) {
            return meshed > 0 ? progress("meshing", meshed) : progress(stage, fraction);
        };
        const int copies_of_samples = steps.label || !steps.mask.empty() || steps.blur > 0 ? 3 : 1;
        try {
            mesh_tiles(*make_mesher(steps, blurring), options,
                       {.memory_limit = memory / copies_of_samples, .progress = meshing}, sink);
        } catch (const Error& error) {
            if (on_cpu_ || !is_free_to_use_cpu() || !is_from(context_.get(), error))
                throw;
            throw GpuFailure(error.what());
        }
    }

    std::string units() const { return scaled_units(info().units, job_.scale); }

    void describe_source(ExportReport& result) {
        result.level = level_;
        result.grid = info().grid;
        result.units = units();
        result.gpu_failure = gpu_failure_;
        result.device = on_cpu_ ? std::string(name(Device::cpu)) : context_.get().renderer();
        result.backend = on_cpu_ ? std::nullopt : std::optional(context_.get().backend());
    }

    /// Writes the one file of `job`, whose surface lies within `region`.
    ExportReport write(const ExportJob& job, const std::optional<Region>& region,
                       const Progress& progress) try {
        // The file's own name, since the folders above it say more than a shared mesh should.
        Target target{job.output,
                      {job.scale, {}, file_name(job.input), level_, units()},
                      job.center && !job.all_labels,
                      &clock_};
        if (job.center)
            target.options.center = middle_of(info().grid.bounds());

        const ExtractOptions options{.level = level_,
                                     .inside = job.inside,
                                     .cap = job.cap || job.kind() == InputKind::model,
                                     .region = region,
                                     .missing = job.input_options.gaps()};
        const std::uint64_t held_bytes = job.memory_limit / 4;
        const auto extraction = [&](const TileSink& sink) {
            extract(job.input_options, options, job.memory_limit - held_bytes, progress, sink);
        };
        FinishOptions finishing = job.finish;
        finishing.progress = progress;
        ExportReport result = write_mesh(extraction, finishing, target, held_bytes);

        describe_source(result);
        result.label = job.input_options.label;
        if (may_miss_values(result))
            result.values = samples_.histogram();
        return result;
    } catch (const GpuFailure& failure) {
        // From the file's start, since only tiles of one device agree to the bit.
        on_cpu_ = true;
        gpu_failure_ = failure.what();
        return write(job, region, progress);
    }

    /// Only the samples around a label need meshing, unless the rest is what is inside.
    std::optional<Region> region_around(const Label& label) const {
        if (job_.inside == Side::below || level_ <= 0)
            return std::nullopt;
        return grown(label.region, 1 + blur_halo(job_.input_options.blur), info().grid);
    }

    ExportReport write_labels() {
        std::vector<Label> labels =
            io::naming_file(job_.input, [&] { return isomarch::labels(samples_.parts()); });
        std::erase_if(labels, [](const Label& label) { return label.value == 0; });
        for (const Segment& segment : samples_.notes().segments)
            if (segment.is_covered &&
                std::ranges::count(labels, LabelValue(segment.label), &Label::value) == 0)
                labels.push_back({segment.label});
        std::ranges::sort(labels, {}, &Label::value);
        for (const Label& label : labels)
            check_output(job_, output_for(job_.output, label.value));

        ExportReport total;
        const Progress overall = [&](std::string_view, double) {
            return progress_("meshing labels", double(total.labels.size()) / double(labels.size()));
        };
        for (const Label& label : labels) {
            ExportJob job = job_;
            job.input_options.label = LabelSet(label.value);
            job.output = output_for(job_.output, label.value);
            const Segment* const segment = samples_.notes().segment(label.value);
            whole_segment_.reset();
            if (segment != nullptr && segment->is_covered)
                whole_segment_.emplace(job, context_, overall).load();
            total.labels.push_back(
                write(job, whole_segment_ ? std::nullopt : region_around(label), overall));
        }
        add_up(total);
        describe_source(total);
        return total;
    }

    ExportJob job_;
    LazyContext& context_;
    const Progress& progress_;
    StageClock& clock_;
    Samples samples_{job_, context_, progress_};
    /// The input read anew for one segment, of which others cover some in `samples_`.
    std::optional<Samples> whole_segment_;
    bool on_cpu_ = choose_cpu();
    std::string gpu_failure_;
    double level_ = 0;
};

ExportReport check_and_run(const ExportJob& job, LazyContext context, const Progress& progress) {
    check(job);
    StageClock clock;
    const Progress timed = [&](std::string_view stage, double fraction) {
        clock.enter(stage);
        return !progress || progress(stage, fraction);
    };
    ExportReport report = Export(job, context, timed, clock).run();
    if (context.is_started()) {
        clock.enter("stopping the GPU");
        context = LazyContext();
    }
    report.stages = clock.stop();
    return report;
}

} // namespace

ExportReport run_export(const ExportJob& job, const Progress& progress) {
    return check_and_run(job, LazyContext(job.gpu), progress);
}

ExportReport run_export(const ExportJob& job, const Context& context, const Progress& progress) {
    return check_and_run(job, LazyContext(context), progress);
}

} // namespace isomarch::jobs
