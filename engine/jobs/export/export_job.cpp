#include "engine/jobs/export/export_job.hpp"

#include "compute/base/fail.hpp"
#include "engine/core/math.hpp"
#include "engine/core/regions.hpp"
#include "engine/core/volume/level.hpp"
#include "engine/jobs/export/export_checks.hpp"
#include "engine/jobs/export/extractor.hpp"
#include "engine/jobs/export/parts.hpp"

#include <isomarch/blur.hpp>

#include <algorithm>
#include <future>

namespace isomarch::jobs {
namespace {

class Export {
public:
    Export(ExportJob job, LazyContext& context, const Progress& progress, StageClock& clock)
        : job_(std::move(job)), context_(context), progress_(progress), clock_(clock) {}

    ExportReport run() {
        target_ = target_of(job_, info(), notes_);
        target_.clock = &clock_;
        load_samples();
        prepare_colors();

        ExportReport report = write();
        describe_source(report);
        report.notes = std::move(notes_);
        report.color_range = color_range_;
        if (const FieldShader* const shader = samples_.shader()) {
            report.lipschitz = shader->lipschitz();
            report.excess_slope = shader->read_excess_slope();
        }
        return report;
    }

private:
    const VolumeInfo& info() const { return samples_.source().info; }

    void warn(const std::vector<std::string>& warnings) {
        notes_.warnings.insert(notes_.warnings.end(), warnings.begin(), warnings.end());
    }

    void load_samples() {
        if (extractor_.is_on_cpu() || context_.is_started()) {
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

    void prepare_colors() {
        const ColorChoice& choice = job_.color;
        if (choice.by_field) {
            target_.paint = std::bind_front(&FieldShader::color_by, samples_.shader());
            Mesh trial;
            target_.paint(trial);
        } else if (choice.is_on()) {
            const ColorVolume volume =
                open_colors(choice, job_.input_options, job_.memory_limit / 8, progress_);
            warn(volume.warnings);
            color_range_ = volume.range_for(choice);
            target_.paint = [volume, options = volume.options_for(choice, info())](Mesh& mesh) {
                volume.paint(mesh, options);
            };
        }
    }

    ExportReport write() {
        if (job_.has_level_parts())
            return extractor_.with_fallback([&] { return write_levels(); });
        if (job_.combine)
            return write_combined();
        InputOptions& steps = job_.input_options;
        steps.keeps_values = job_.level.has_value();
        if (!job_.all_labels)
            steps.label = labels_to_mesh(info(), steps);
        level_ = choose_level();
        target_.options.level = level_;
        return job_.all_labels ? write_label_files()
                               : write_file(samples_, steps, {}, target_, progress_);
    }

    double choose_level() {
        if (job_.level)
            return LevelFinder(samples_.parts()).value_of(*job_.level);
        if (const auto fixed =
                fixed_level(job_.kind(), job_.input_options.label || job_.all_labels))
            return *fixed;
        const double level = suggest_level(samples_.histogram());
        note_lost_labels(samples_.source(), samples_.parts(), level, notes_);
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
        return report.level <= middle.lowest || report.level > middle.highest;
    }

    void describe_source(ExportReport& report) {
        report.grid = info().grid;
        report.units = target_.options.units;
        report.space = target_.options.space;
        extractor_.describe(report);
    }

    void describe_surface(ExportReport& report, double level) {
        describe_source(report);
        report.level = level;
        if (may_miss_values(report))
            report.values = samples_.histogram();
    }

    FinishOptions finishing(const Progress& progress) const {
        FinishOptions options = job_.finish;
        options.progress = progress;
        return options;
    }

    /// Writes one surface, which lies within `region`.
    ExportReport write_file(const Samples& samples, const InputOptions& steps,
                            const std::optional<Region>& region, const Target& target,
                            const Progress& progress) {
        const ExtractOptions options{.level = level_, .inside = job_.inside, .region = region};
        ExportReport report = extractor_.with_fallback([&] {
            return write_meshes({extractor_.surface(samples, steps, options, progress)},
                                finishing(progress), target, job_.held_bytes());
        });
        report.label = steps.label;
        describe_surface(report, level_);
        return report;
    }

    /// Only the samples around a label need meshing, unless the rest is what is inside.
    std::optional<Region> region_around(const Label& label) const {
        if (job_.inside == Side::below || level_ <= 0)
            return std::nullopt;
        return grown(label.region, 1 + blur_halo(job_.input_options.blur), info().grid);
    }

    ExportReport write_label_files() {
        const std::vector<Label> labels = chosen_labels(job_, samples_);
        for (const Label& label : labels)
            check_output(job_, output_for(job_, label.value, notes_));
        Target target = target_;
        if (std::exchange(target.center_on_mesh, false))
            target.options.center = middle_of(info().grid.bounds());

        std::vector<ExportReport> files;
        const Progress overall = [&](std::string_view, double) {
            return progress_("meshing labels", double(files.size()) / double(labels.size()));
        };
        Palette palette;
        for (const Label& label : labels) {
            ExportJob job = job_;
            job.input_options.label = LabelSet(label.value);
            target.path = output_for(job_, label.value, notes_);
            // The input is read anew for a segment of which others cover some.
            std::optional<Samples> whole;
            if (const Segment* const segment = notes_.segment(label.value);
                segment != nullptr && segment->is_covered)
                whole.emplace(job, context_, overall).load();
            files.push_back(write_file(whole ? *whole : samples_, job.input_options,
                                       whole ? std::nullopt : region_around(label), target,
                                       overall));
            if (job_.keeps_meshes)
                files.back().part = look_of(label.value, notes_, palette);
        }
        ExportReport total = total_of(std::move(files));
        total.level = level_;
        return total;
    }

    template <typename Part>
    void apply_looks(std::vector<Part>& parts) const {
        for (Part& part : parts)
            if (const auto chosen =
                    std::ranges::find(job_.looks, part.look.label, &MeshPart::label);
                chosen != job_.looks.end()) {
                part.look.color = chosen->color;
                part.look.opacity = chosen->opacity;
            }
        std::erase_if(parts, [](const Part& part) { return part.look.opacity == 0; });
    }

    ExportReport write_levels() {
        std::vector<LevelPart> parts = level_parts(job_, samples_);
        const double first_level = parts.front().level;
        apply_looks(parts);
        Target target = target_;
        std::vector<OutputMesh> meshes;
        for (const LevelPart& part : parts) {
            target.options.parts.push_back(part.look);
            meshes.push_back(extractor_.surface(samples_, job_.input_options,
                                                {.level = part.level, .inside = part.inside},
                                                progress_));
        }
        ExportReport total =
            write_meshes(std::move(meshes), finishing(progress_), target, job_.held_bytes());
        for (std::size_t index = 0; index < parts.size(); ++index)
            describe_surface(total.labels[index], parts[index].level);
        total.level = first_level;
        return total;
    }

    ExportReport write_combined() {
        LabelParts parts = mesh_label_parts(job_, samples_, progress_);
        warn(warnings_on(parts, job_, notes_));
        apply_looks(parts.list);
        std::vector<OutputMesh> meshes;
        for (LabelPart& part : parts.list) {
            target_.options.parts.push_back(part.look);
            meshes.push_back({.mesh = std::move(part.mesh)});
        }
        ExportReport total = write_meshes(std::move(meshes), {.progress = progress_}, target_, 0);
        for (std::size_t index = 0; index < parts.list.size(); ++index)
            total.labels[index].label = LabelSet(parts.list[index].label);
        total.level = mask_level;
        total.stopped_short = parts.stopped_short;
        if (job_.finish.tolerance > 0)
            total.deviation = parts.deviation * target_.options.scale;
        total.all_dropped = parts.list.empty() && !parts.dropped.empty();
        return total;
    }

    ExportJob job_;
    LazyContext& context_;
    const Progress& progress_;
    StageClock& clock_;
    Samples samples_{job_, context_, progress_};
    Extractor extractor_{job_, context_};
    InputNotes notes_ = samples_.notes();
    Target target_;
    std::optional<std::array<double, 2>> color_range_;
    double level_ = 0;
};

ExportReport check_and_run(const ExportJob& job, LazyContext context, const Progress& progress) {
    check_steps(job);
    check_output(job, job.output);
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
