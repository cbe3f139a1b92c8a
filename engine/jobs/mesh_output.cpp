#include "engine/jobs/mesh_output.hpp"

#include "compute/base/large_vector.hpp"
#include "engine/core/report.hpp"
#include "engine/geometry/mesh/running_measure.hpp"

#include <tbb/parallel_for.h>
#include <tbb/parallel_invoke.h>

#include <future>
#include <utility>

namespace isomarch::jobs {
namespace {

bool has_steps(const FinishOptions& options) {
    return options.fill_cavities || options.largest || options.min_size != 0 ||
           options.smooth != 0 || options.simplify != 1;
}

/// One array of all the tiles, each of which gives its own up.
template <typename T>
std::vector<T> joined(std::vector<TileMesh>& tiles, std::vector<T> Mesh::* array) {
    std::size_t count = 0;
    for (const TileMesh& tile : tiles)
        count += (tile.mesh.*array).size();
    std::vector<T> all;
    reserve_large(all, count);
    for (TileMesh& tile : tiles) {
        const std::vector<T> part = std::move(tile.mesh.*array);
        all.insert(all.end(), part.begin(), part.end());
    }
    return all;
}

/// Holds tiles for as long as they fit, and from then on passes them to `overflow`.
class Collector {
public:
    Collector(std::uint64_t most_bytes, TileSink overflow)
        : most_bytes_(most_bytes), overflow_(std::move(overflow)) {}

    void add(TileMesh tile) {
        vertices_ += tile.mesh.positions.size();
        triangles_ += tile.mesh.triangles.size();
        held_.push_back(std::move(tile));
        if (!has_overflowed())
            return;
        for (TileMesh& held : held_)
            overflow_(std::move(held));
        held_.clear();
    }

    bool has_overflowed() const {
        return vertices_ * (sizeof(Double3) + sizeof(Float3)) + triangles_ * sizeof(Triangle) >
               most_bytes_;
    }

    Mesh take_mesh() {
        tbb::parallel_for(std::size_t{0}, held_.size(), [&](std::size_t tile) {
            held_[tile].mesh = std::move(held_[tile]).to_piece();
        });
        if (held_.size() <= 1)
            return held_.empty() ? Mesh() : std::move(held_.front().mesh);
        Mesh mesh{.vertex_gap = held_.front().mesh.vertex_gap};
        tbb::parallel_invoke([&] { mesh.positions = joined(held_, &Mesh::positions); },
                             [&] { mesh.normals = joined(held_, &Mesh::normals); },
                             [&] { mesh.triangles = joined(held_, &Mesh::triangles); });
        return mesh;
    }

private:
    std::uint64_t most_bytes_;
    TileSink overflow_;
    std::vector<TileMesh> held_;
    std::uint64_t vertices_ = 0;
    std::uint64_t triangles_ = 0;
};

Target centered(Target target, const Bounds& bounds) {
    if (std::exchange(target.center_on_mesh, false))
        target.options.center = middle_of(bounds);
    return target;
}

Measurements as_written(Measurements measured, const WriteOptions& options) {
    const double scale = options.scale;
    measured.area *= scale * scale;
    measured.volume *= scale * scale * scale;
    for (Double3* corner : {&measured.bounds.lower, &measured.bounds.upper})
        *corner = to_array((to_glm(*corner) - to_glm(options.center)) * scale);
    return measured;
}

/// A MeshWriter that is opened by its first piece, and counts them all.
class CountingWriter {
public:
    explicit CountingWriter(ExportReport& written) : written_(&written) {}

    void add(const Mesh& piece, const Target& target) {
        if (!writer_)
            writer_ = std::make_unique<MeshWriter>(target.path, target.options);
        writer_->add(piece);
        written_->vertices += piece.positions.size();
        written_->triangles += piece.triangles.size();
    }

    void finish() { written_->merged_vertices = writer_->finish().merged_vertices; }

private:
    ExportReport* written_;
    std::unique_ptr<MeshWriter> writer_;
};

} // namespace

Double3 middle_of(const Bounds& bounds) {
    return to_array(to_glm(bounds.lower) / 2.0 + to_glm(bounds.upper) / 2.0);
}

ExportReport write_mesh(const Extraction& extract, const FinishOptions& finishing,
                        const Target& target, std::uint64_t most_bytes) {
    ExportReport written;
    written.output = target.path;
    CountingWriter writer(written);
    RunningMeasure running;
    Collector collector(has_steps(finishing) ? ~std::uint64_t{0} : most_bytes, [&](TileMesh tile) {
        const std::string interrupted = target.clock ? target.clock->enter("writing") : "";
        running.add(tile);
        if (!target.center_on_mesh)
            writer.add(std::move(tile).to_piece(), target);
        if (target.clock)
            target.clock->enter(interrupted);
    });
    extract([&](TileMesh tile) { collector.add(std::move(tile)); });

    written.streamed = collector.has_overflowed();
    if (written.streamed) {
        written.measurements = running.result();
        if (target.center_on_mesh) // That pass has only found the middle.
            return write_mesh(extract, finishing, centered(target, written.measurements.bounds),
                              most_bytes);
    } else {
        Mesh mesh = collector.take_mesh();
        if (has_steps(finishing)) {
            const bool had_surface = !mesh.triangles.empty();
            FinishResult finished = finish(std::move(mesh), finishing);
            mesh = std::move(finished.mesh);
            written.all_dropped = had_surface && mesh.triangles.empty();
            written.stopped_short = finished.stopped_short;
        }
        report(finishing.progress, "writing", 0);
        const auto measuring = std::async([&] { return measure(mesh); }).share();
        writer.add(mesh, target.center_on_mesh ? centered(target, measuring.get().bounds) : target);
        written.measurements = measuring.get();
    }
    report(finishing.progress, "writing", 1);
    writer.finish();
    written.world_bounds = written.measurements.bounds;
    written.measurements =
        as_written(written.measurements, centered(target, written.world_bounds).options);
    return written;
}

} // namespace isomarch::jobs
