#include "engine/jobs/export/finishing.hpp"

#include "compute/base/large_vector.hpp"
#include "engine/geometry/measure/running_measure.hpp"
#include "engine/geometry/simplify/tile_simplifier.hpp"

#include <tbb/parallel_for.h>
#include <tbb/parallel_invoke.h>

#include <utility>

namespace isomarch::jobs {
namespace {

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

/// The other steps would show the seams.
bool may_simplify_tiles(const OutputMesh& output, const FinishOptions& options) {
    return options.tolerance > 0 && options.simplify == 1 && options.smooth == 0 &&
           options.hollow == 0 && !output.sharpen;
}

Mesh extract_and_finish_whole(const OutputMesh& output, FinishOptions finishing,
                              std::uint64_t most_bytes, ExportReport& report) {
    TileSimplifier tiles(finishing.tolerance);
    Collector collector(may_simplify_tiles(output, finishing) ? most_bytes / tolerance_room
                                                              : no_limit,
                        [&](TileMesh tile) { tiles.add(std::move(tile)); });
    output.extract([&](TileMesh tile) { collector.add(std::move(tile)); });
    Mesh mesh = collector.has_overflowed() ? tiles.take_mesh() : collector.take_mesh();
    if (output.sharpen)
        mesh = output.sharpen(std::move(mesh));

    const bool had_surface = !mesh.triangles.empty();
    finishing.tolerance -= tiles.deviation();
    FinishResult finished = finish(std::move(mesh), finishing);
    report.all_dropped = had_surface && finished.mesh.triangles.empty();
    report.stopped_short = finished.stopped_short;
    report.stayed_solid = finished.stayed_solid;
    if (finishing.tolerance > 0)
        report.deviation = tiles.deviation() + finished.deviation;
    return std::move(finished.mesh);
}

} // namespace

bool has_steps(const FinishOptions& options) {
    return options.fill_cavities || options.largest || options.min_size != 0 ||
           options.smooth != 0 || options.simplify != 1 || options.tolerance != 0 ||
           options.hollow != 0;
}

void extract_and_finish(OutputMesh& output, const FinishOptions& finishing,
                        std::uint64_t most_bytes, const PieceSink& overflow, ExportReport& report) {
    if (!output.extract)
        return;
    if (has_steps(finishing) || output.sharpen) {
        output = {.mesh = extract_and_finish_whole(output, finishing, most_bytes, report)};
        return;
    }
    RunningMeasure running;
    Collector collector(most_bytes, [&](TileMesh tile) {
        running.add(tile);
        overflow(std::move(tile).to_piece());
    });
    output.extract([&](TileMesh tile) { collector.add(std::move(tile)); });
    report.streamed = collector.has_overflowed();
    if (report.streamed)
        report.measurements = running.result();
    else
        output = {.mesh = collector.take_mesh()};
}

Mesh finished_mesh(OutputMesh output, const FinishOptions& finishing) {
    ExportReport unused;
    extract_and_finish(output, finishing, no_limit, {}, unused);
    return std::move(output.mesh);
}

} // namespace isomarch::jobs
