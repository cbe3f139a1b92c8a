#include <isomarch/cpu.hpp>

#include "compute/base/fail.hpp"
#include "engine/core/level.hpp"
#include "engine/core/sample_box.hpp"
#include "engine/core/unused_vertices.hpp"
#include "engine/core/world_space.hpp"
#include "engine/cpu/allocate.hpp"
#include "engine/cpu/grid_space.hpp"
#include "engine/cpu/missing.hpp"
#include "engine/cpu/triangles.hpp"
#include "engine/cpu/vectorised.hpp"
#include "engine/cpu/vertices.hpp"

#include <tbb/blocked_range.h>
#include <tbb/parallel_for.h>
#include <tbb/parallel_invoke.h>

namespace isomarch {
namespace cpu {
namespace {

/// The passes, in order. Counting gives every row its own place in the mesh, so it does not matter
/// how threads share out the rows.
class Extraction {
public:
    /// Classifies and counts.
    Extraction(const Volume& volume, const ExtractOptions& options)
        : volume_(volume), level_(threshold_for(volume.info(), options.level, Side::above).level),
          skips_cells_(options.missing == Missing::skip && is_floating(volume.info().type)),
          signs_(sample_box(volume.grid(), options)) {
        // The tally after the last row's becomes the totals.
        allocate(starts_, signs_.row_count() + 1);
        if (!has_cells(signs_.box()))
            return;
        for_all_rows([&](Rows rows) { signs_.classify(volume, options, rows); });
        for_all_rows([&](Rows rows) { count(signs_, rows, starts_); });
        prefix_sum(starts_);
    }

    std::size_t vertex_count() const { return starts_.back().vertices[0]; }

    /// Then some of the vertices may be unused.
    bool skips_cells() const { return skips_cells_; }

    /// Calls `store` from many threads.
    void place_vertices(const StoreVertices& store) const {
        for_all_rows(
            [&](Rows rows) { write_vertices(signs_, starts_, rows, volume_, level_, store); });
    }

    std::vector<Triangle> triangles() const {
        std::vector<Triangle> all;
        allocate(all, starts_.back().triangles);
        const bool mirrored = volume_.grid().to_world.determinant() < 0;
        for_all_rows([&](Rows rows) { write_triangles(signs_, starts_, rows, mirrored, all); });
        if (skips_cells_) {
            for_all_rows([&](Rows rows) { mark_skipped(signs_, starts_, rows, volume_, all); });
            std::erase(all, skipped_triangle);
        }
        return all;
    }

private:
    void for_all_rows(const std::function<void(Rows)>& pass) const {
        constexpr std::size_t words_per_task = 512;
        const std::size_t grain = words_per_task / signs_.words_per_row() + 1;
        tbb::parallel_for(tbb::blocked_range<std::size_t>(0, signs_.row_count(), grain),
                          [&](const auto& rows) { pass({rows.begin(), rows.end()}); });
    }

    const Volume& volume_;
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
    GridMesh mesh;
    const auto store = [&](const EdgeBatch& batch, std::size_t first) {
        for (int i = 0; i < batch.count; ++i)
            mesh.vertices[first + i] = {to_array(glm::vec3(batch.position[i])),
                                        to_array(batch.normal[i])};
    };
    const auto make_vertices = [&] {
        allocate(mesh.vertices, extraction.vertex_count());
        extraction.place_vertices(store);
    };
    tbb::parallel_invoke(make_vertices, [&] { mesh.triangles = extraction.triangles(); });
    if (extraction.skips_cells())
        drop_unused_vertices(mesh.triangles, mesh.vertices);
    return mesh;
}

} // namespace cpu

Mesh extract_on_cpu(const Volume& volume, const ExtractOptions& options) {
    const cpu::Extraction extraction(volume, options);
    const WorldSpace world(volume.grid().to_world);
    Mesh mesh{.vertex_gap = world.vertex_gap()};
    const auto store = [&](const cpu::EdgeBatch& batch, std::size_t first) {
        cpu::vectorised([&] {
            // Copies, which the compiler can see that the loop leaves alone.
            const WorldSpace space = world;
            Double3* const positions = mesh.positions.data() + first;
            Float3* const normals = mesh.normals.data() + first;
            const int count = batch.count;
            for (int i = 0; i < count; ++i)
                positions[i] = space.position(batch.position[i]);
            for (int i = 0; i < count; ++i)
                normals[i] = space.normal(batch.normal[i]);
        });
    };
    const auto make_vertices = [&] {
        tbb::parallel_invoke([&] { cpu::allocate(mesh.positions, extraction.vertex_count()); },
                             [&] { cpu::allocate(mesh.normals, extraction.vertex_count()); });
        extraction.place_vertices(store);
    };
    // One thread zeroes a vector, so the others need something else to do meanwhile.
    tbb::parallel_invoke(make_vertices, [&] { mesh.triangles = extraction.triangles(); });
    if (extraction.skips_cells())
        drop_unused_vertices(mesh);
    return mesh;
}

} // namespace isomarch
