#include "engine/jobs/export/mesh_output.hpp"

#include "engine/core/mesh/world_space.hpp"
#include "engine/core/report.hpp"
#include "engine/geometry/mesh/shapes.hpp"

#include <future>
#include <utility>

namespace isomarch::jobs {
namespace {

Measurements as_written(Measurements measured, const WriteOptions& options) {
    const double scale = options.scale;
    measured.area *= scale * scale;
    measured.volume *= scale * scale * scale;
    Box box;
    for (const Double3& corner : {measured.bounds.lower, measured.bounds.upper})
        box.include(to_glm(
            options.turn.apply(to_array((to_glm(corner) - to_glm(options.center)) * scale))));
    measured.bounds = box.bounds();
    return measured;
}

Mesh as_written(Mesh mesh, const WriteOptions& options) {
    if (options.scale != 1 || options.center != Double3{})
        for (Double3& position : mesh.positions)
            position = to_array((to_glm(position) - to_glm(options.center)) * options.scale);
    mesh.vertex_gap *= options.scale;
    return options.turn == Affine{} ? std::move(mesh) : turned(std::move(mesh), options.turn);
}

/// Writes meshes to one file, and reports on each.
class FileWriter {
public:
    FileWriter(const Target& target, const Progress& progress)
        : target_(target), progress_(progress) {
        if (!target.keeps_meshes)
            writer_.emplace(target.path, target.options);
    }

    void begin(std::size_t index, ExportReport& report) {
        report.output = target_.path;
        if (const std::vector<MeshPart>& parts = target_.options.parts; !parts.empty()) {
            if (writer_)
                idle_writer().begin_part(index);
            report.part = parts[index];
            fraction_ = double(index) / double(parts.size());
        }
    }

    void add_piece(Mesh piece, ExportReport& report) {
        const std::string interrupted = target_.clock ? target_.clock->enter("writing") : "";
        paint(piece, report);
        count(piece, report);
        // The next tile is meshed meanwhile.
        writing_ = std::async(std::launch::async, [&writer = idle_writer(),
                                                   own = std::move(piece)] { writer.add(own); });
        if (target_.clock)
            target_.clock->enter(interrupted);
    }

    void add_whole(Mesh mesh, ExportReport& report) {
        constexpr std::size_t worth_a_thread = 1 << 14;
        if (const double scale = target_.options.scale; target_.min_wall > 0)
            report.thin_area =
                find_thin_walls(mesh, target_.min_wall, progress_).area * scale * scale;
        if (target_.paint)
            isomarch::report(progress_, "colouring", fraction_);
        paint(mesh, report);
        isomarch::report(progress_, stage(), fraction_);
        auto measuring = std::async(mesh.triangles.size() < worth_a_thread ? std::launch::deferred
                                                                           : std::launch::async,
                                    [&] { return measure(mesh); });
        count(mesh, report);
        if (writer_)
            idle_writer().add(mesh);
        report.measurements = measuring.get();
        if (!writer_)
            report.mesh = as_written(std::move(mesh), target_.options);
    }

    WriteReport finish() {
        isomarch::report(progress_, stage(), 1);
        return writer_ ? idle_writer().finish() : WriteReport();
    }

private:
    std::string_view stage() const { return writer_ ? "writing" : "measuring"; }

    void paint(Mesh& mesh, ExportReport& report) const {
        if (target_.paint)
            target_.paint(mesh);
        if (const MeshAttribute* const values = mesh.attribute(value_attribute))
            report.uncolored += std::ranges::count_if(
                values->values, [](float value) { return std::isnan(value); });
    }

    MeshWriter& idle_writer() {
        if (writing_.valid())
            writing_.get();
        return writer_.value(); // NOLINT(bugprone-unchecked-optional-access): that is the check.
    }

    static void count(const Mesh& mesh, ExportReport& report) {
        report.vertices += mesh.positions.size();
        report.triangles += mesh.triangles.size();
    }

    const Target& target_;
    const Progress& progress_;
    std::optional<MeshWriter> writer_;
    std::future<void> writing_;
    double fraction_ = 0;
};

/// Meshes that can be held stay so, and are not extracted again.
Double3 find_middle(std::vector<OutputMesh>& meshes, const FinishOptions& finishing,
                    std::uint64_t most_bytes, std::vector<ExportReport>& reports) {
    Box box;
    for (std::size_t index = 0; OutputMesh & output : meshes) {
        ExportReport& report = reports[index++];
        extract_and_finish(
            output, finishing, most_bytes / meshes.size(), [](const Mesh&) {}, report);
        if (const Bounds& bounds = report.measurements.bounds; report.streamed)
            box.include(Box{to_glm(bounds.lower), to_glm(bounds.upper)});
        for (const Double3& position : output.mesh.positions)
            box.include(to_glm(position));
    }
    return box.empty() ? Double3{} : middle_of(box.bounds());
}

} // namespace

Target target_of(const ExportJob& job, const VolumeInfo& input, InputNotes& notes) {
    // The file's own name, since the folders above it say more than a shared mesh should.
    Target target{.path = job.output,
                  .options = {.scale = job.scale, .source = file_name(job.input)},
                  .center_on_mesh = job.center,
                  .min_wall = job.min_wall,
                  .keeps_meshes = job.keeps_meshes};
    std::ranges::move(
        apply_frame(job.frame, input, up_of(job.input, job.kind()), job.output, target.options),
        std::back_inserter(notes.warnings));
    return target;
}

ExportReport write_meshes(std::vector<OutputMesh> meshes, const FinishOptions& finishing,
                          Target target, std::uint64_t most_bytes) {
    if ((target.min_wall > 0 || target.keeps_meshes) && !has_steps(finishing))
        most_bytes = no_limit;
    std::vector<ExportReport> reports(meshes.size());
    if (target.center_on_mesh)
        target.options.center = find_middle(meshes, finishing, most_bytes, reports);

    FileWriter file(target, finishing.progress);
    for (std::size_t index = 0; index < meshes.size(); ++index) {
        ExportReport& report = reports[index];
        file.begin(index, report);
        extract_and_finish(
            meshes[index], finishing, most_bytes,
            [&](Mesh piece) { file.add_piece(std::move(piece), report); }, report);
        if (!report.streamed)
            file.add_whole(std::move(meshes[index].mesh), report);
        report.world_bounds = report.measurements.bounds;
        report.measurements = as_written(report.measurements, target.options);
        if (report.deviation)
            *report.deviation *= target.options.scale;
    }
    const bool is_plain = target.options.parts.empty() && !reports.empty();
    ExportReport whole = is_plain ? std::move(reports.front()) : total_of(std::move(reports));
    whole.output = target.path;
    whole.merged_vertices = file.finish().merged_vertices;
    return whole;
}

ExportReport total_of(std::vector<ExportReport> reports) {
    ExportReport total{.labels = std::move(reports)};
    Box box;
    Measurements& sum = total.measurements;
    for (const ExportReport& part : total.labels) {
        const Measurements& measured = part.measurements;
        total.vertices += part.vertices;
        total.triangles += part.triangles;
        total.uncolored += part.uncolored;
        total.deviation = std::max(total.deviation, part.deviation);
        if (part.thin_area)
            total.thin_area = total.thin_area.value_or(0) + *part.thin_area;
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
    return total;
}

} // namespace isomarch::jobs
