#include <isomarch/cpu.hpp>

#include "compute/base/fail.hpp"
#include "compute/base/pieces.hpp"
#include "engine/core/mesh/unused_vertices.hpp"
#include "engine/core/mesh/world_space.hpp"
#include "engine/core/report.hpp"
#include "engine/core/sample_box.hpp"
#include "engine/core/volume/level.hpp"
#include "engine/cpu/allocate.hpp"
#include "engine/cpu/grid_space.hpp"
#include "engine/cpu/in_place.hpp"
#include "engine/cpu/missing.hpp"
#include "engine/cpu/triangles.hpp"
#include "engine/cpu/vectorised.hpp"
#include "engine/cpu/vertices.hpp"

#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

#include <atomic>
#include <thread>

namespace isomarch {
namespace cpu {
namespace {

/// The passes, in order. Counting gives every row its own place in the mesh, so it does not matter
/// how threads share out the rows.
class Extraction {
public:
    /// Classifies and counts.
    Extraction(const Volume& volume, const ExtractOptions& options, Progress progress = {})
        : volume_(volume), progress_(std::move(progress)),
          level_(threshold_for(volume.info(), options.level, Side::above).level),
          skips_cells_(options.missing == Missing::skip && is_floating(volume.info().type)),
          signs_(sample_box(volume.grid(), options)) {
        // The tally after the last row's becomes the totals.
        allocate(starts_, signs_.row_count() + 1);
        if (!has_cells(signs_.box()))
            return;
        for_all_rows("reading", [&](Rows rows) { signs_.classify(volume, options, rows); });
        for_all_rows("counting", [&](Rows rows) { count(signs_, rows, starts_); });
        prefix_sum(starts_);
    }

    std::size_t vertex_count() const { return starts_.back().vertices[0]; }
    std::size_t triangle_count() const { return starts_.back().triangles; }

    /// Then some of the vertices may be unused.
    bool skips_cells() const { return skips_cells_; }

    /// Both are called from many threads, with the number that there must be room for. The first
    /// returns what stores the next vertices.
    void write(const std::function<StoreVertices(std::size_t)>& store_up_to,
               const std::function<std::span<Triangle>(std::size_t)>& triangles_up_to) const {
        const bool mirrored = volume_.grid().to_world.determinant() < 0;
        for_all_rows("meshing", [&](Rows rows) {
            const RowTally& end = starts_[rows.end];
            write_vertices(signs_, starts_, rows, volume_, level_, store_up_to(end.vertices[0]));
            const std::span<Triangle> so_far = triangles_up_to(end.triangles);
            write_triangles(signs_, starts_, rows, mirrored, so_far);
            if (skips_cells_)
                mark_skipped(signs_, starts_, rows, volume_, so_far);
        });
    }

    /// The same, but it returns the triangles.
    std::vector<Triangle>
    write(const std::function<StoreVertices(std::size_t)>& store_up_to) const {
        Growing<Triangle> growing(triangle_count());
        write(store_up_to, [&](std::size_t end) { return growing.reach(end); });
        std::vector<Triangle> all = growing.take();
        if (skips_cells_)
            std::erase(all, skipped_triangle);
        return all;
    }

private:
    /// Threads take the rows in order.
    void for_all_rows(std::string_view stage, const std::function<void(Rows)>& pass) const {
        constexpr std::size_t words_per_task = 2048;
        const std::size_t grain = words_per_task / signs_.words_per_row() + 1;
        const std::size_t count = signs_.row_count();
        const auto threads = std::min<std::size_t>(tbb::this_task_arena::max_concurrency(),
                                                   pieces_covering(count, grain));
        std::atomic<std::size_t> next = 0;
        const std::thread::id caller = std::this_thread::get_id();
        tbb::task_group_context tasks;
        const auto take_rows = [&](std::size_t) {
            for (std::size_t first = 0; !tasks.is_group_execution_cancelled() &&
                                        (first = next.fetch_add(grain)) < count;) {
                if (std::this_thread::get_id() == caller)
                    report(progress_, stage, double(first) / double(count));
                pass({first, std::min(first + grain, count)});
            }
        };
        tbb::parallel_for(std::size_t{0}, threads, take_rows, tasks);
    }

    const Volume& volume_;
    Progress progress_;
    double level_;
    bool skips_cells_;
    Signs signs_;
    std::vector<RowTally> starts_;
};

} // namespace

GridMesh extract_in_grid_space(const Volume& volume, const ExtractOptions& options,
                               std::uint64_t most_vertices) {
    const Extraction extraction(volume, options);
    if (extraction.vertex_count() > most_vertices)
        fail(ErrorCode::too_large, "{} vertices are over the limit of {}",
             extraction.vertex_count(), most_vertices);
    Growing<GridVertex> vertices(extraction.vertex_count());
    GridMesh mesh;
    mesh.triangles = extraction.write([&](std::size_t end) {
        return [to = vertices.reach(end).data()](const EdgeBatch& batch, std::size_t first) {
            for (int i = 0; i < batch.count; ++i)
                to[first + i] = {to_array(glm::vec3(batch.position[i])), to_array(batch.normal[i])};
        };
    });
    mesh.vertices = vertices.take();
    if (extraction.skips_cells())
        drop_unused_vertices(mesh.triangles, mesh.vertices);
    return mesh;
}

void extract_in_place(const Volume& volume, double level, const MakeRoom& make_room,
                      const Progress& progress) {
    const Extraction extraction(volume, {.level = level}, progress);
    const Room room = make_room(extraction.vertex_count(), extraction.triangle_count());
    extraction.write([&](std::size_t) { return room.store; },
                     [&](std::size_t) { return room.triangles; });
}

} // namespace cpu

Mesh extract_on_cpu(const Volume& volume, const ExtractOptions& options) {
    const cpu::Extraction extraction(volume, options);
    const WorldSpace world(volume.grid().to_world);
    Mesh mesh{.vertex_gap = world.vertex_gap()};
    const auto store = [&](const cpu::EdgeBatch& batch, Double3* positions, Float3* normals) {
        cpu::vectorised([&] {
            // Copies, which the compiler can see that the loop leaves alone.
            const WorldSpace space = world;
            Double3* const to_positions = positions;
            Float3* const to_normals = normals;
            const int count = batch.count;
            for (int i = 0; i < count; ++i)
                to_positions[i] = space.position(batch.position[i]);
            for (int i = 0; i < count; ++i)
                to_normals[i] = space.normal(batch.normal[i]);
        });
    };
    cpu::Growing<Double3> all_positions(extraction.vertex_count());
    cpu::Growing<Float3> all_normals(extraction.vertex_count());
    mesh.triangles = extraction.write([&](std::size_t end) {
        return [&, positions = all_positions.reach(end).data(),
                normals = all_normals.reach(end).data()](const cpu::EdgeBatch& batch,
                                                         std::size_t first) {
            store(batch, positions + first, normals + first);
        };
    });
    mesh.positions = all_positions.take();
    mesh.normals = all_normals.take();
    if (extraction.skips_cells())
        drop_unused_vertices(mesh);
    return mesh;
}

} // namespace isomarch
