#include "engine/core/tiles/tiling.hpp"

#include "compute/base/pieces.hpp"
#include "engine/core/regions.hpp"
#include "engine/core/report.hpp"
#include "engine/core/sample_box.hpp"
#include "engine/core/validate.hpp"

#include <algorithm>
#include <new>
#include <utility>

namespace isomarch {
namespace {

/// Gradients read one sample beyond a tile.
constexpr int halo = 1;
/// The halo of a thinner tile would cost too much.
constexpr int least_side = 32;
/// A vertex and its two triangles: on the GPU, on the way back, in grid space and in the world.
constexpr std::uint64_t bytes_per_vertex = 256;
constexpr std::uint64_t least_vertex_limit = 1024;

/// Files store rows and slices together, so tiles give up depth first, then height, then width.
Int3 tile_size(const TileMesher& mesher, const Region& region, std::uint64_t most_bytes) {
    const Grid& grid = mesher.info().grid;
    const int longest = std::min(mesher.longest_side(), longest_exact_side);
    const Int3 loaded = grown(region, halo, grid).size;
    Int3 size = region.size;
    for (int axis = 0; axis < 3; ++axis)
        if (loaded[axis] > longest)
            size[axis] = longest - 2 * halo;

    const auto with_halo = [&](int axis) {
        return std::min(size[axis] + 2.0 * halo, 1.0 * loaded[axis]);
    };
    const double most_samples = double(most_bytes) / double(mesher.bytes_per_sample());
    for (int axis = 2; axis >= 0; --axis) {
        const double room = most_samples / (with_halo((axis + 1) % 3) * with_halo((axis + 2) % 3));
        if (room < with_halo(axis))
            size[axis] = std::min(size[axis], std::max(int(room) - 2 * halo, least_side));
    }
    // As many tiles, but alike.
    for (int axis = 0; axis < 3; ++axis)
        if (const int cells = region.size[axis] - 1; size[axis] <= cells)
            size[axis] = pieces_covering(cells, pieces_covering(cells, size[axis] - 1)) + 1;
    return size;
}

/// A tile's samples, and more where that gives all tiles of up to `size` as many. A mesher can then
/// keep its memory, which a GPU is slow to allocate.
Region samples_for(const Region& tile, const Int3& size, const Region& all) {
    Region samples;
    for (int axis = 0; axis < 3; ++axis) {
        samples.size[axis] = std::min(size[axis] + 2 * halo, all.size[axis]);
        samples.origin[axis] = std::clamp(tile.origin[axis] - halo, all.origin[axis],
                                          all.origin[axis] + all.size[axis] - samples.size[axis]);
    }
    return samples;
}

double cell_count(const Region& region) {
    const auto cells = [&](int axis) { return std::max(region.size[axis] - 1.0, 1.0); };
    return cells(0) * cells(1) * cells(2);
}

/// Runs `attempt`. If the region is too much for it, returns its halves; otherwise nothing.
template <typename Attempt>
std::vector<Region> halves_if_too_large(const Region& region, const Attempt& attempt) {
    Int3 half = region.size;
    int& longest = *std::ranges::max_element(half);
    const bool is_one_cell = longest <= 2;
    longest = longest / 2 + 1;
    try {
        attempt();
        return {};
    } catch (const Error& error) {
        if (error.code() != ErrorCode::too_large || is_one_cell)
            throw;
    } catch (const std::bad_alloc&) {
        if (is_one_cell)
            throw;
    }
    return divide(region, half, 1);
}

class Tiling {
public:
    Tiling(TileMesher& mesher, const ExtractOptions& options, const TileOptions& tiling,
           const TileSink& sink)
        : mesher_(mesher), options_(options), tiling_(tiling), sink_(sink) {}

    void run() {
        report(tiling_.progress, stage, 0);
        const Int3 size = tile_size(mesher_, region_, tiling_.memory_limit / 2);
        for (const Region& slab : divide(region_, {region_.size[0], region_.size[1], size[2]}, 1))
            for (const Region& tile : divide(slab, size, 1))
                load_and_mesh(tile, samples_for(tile, size, grown(region_, halo, grid_)));
    }

private:
    static constexpr std::string_view stage = "meshing";

    void load_and_mesh(const Region& tile, const Region& samples) {
        const auto halves = halves_if_too_large(tile, [&] { mesher_.load(samples); });
        for (const Region& half : halves)
            load_and_mesh(half, grown(half, halo, grid_));
        if (halves.empty())
            mesh(tile, samples);
    }

    /// A mesh that is too large is made in parts from the samples that are already loaded.
    void mesh(const Region& tile, const Region& samples) {
        GridMesh found;
        const auto halves = halves_if_too_large(tile, [&] {
            found = mesher_.extract(options_for(within(tile, samples)), most_vertices_);
        });
        for (const Region& half : halves)
            mesh(half, samples);
        if (!halves.empty())
            return;
        if (!found.vertices.empty()) {
            TileMesh welded =
                welder_.add(found, samples.origin, sample_box(grid_, options_for(tile)));
            found = {};
            sink_(std::move(welded));
        }
        cells_done_ += cell_count(tile);
        report(tiling_.progress, stage, cells_done_ / cell_count(region_));
    }

    ExtractOptions options_for(const Region& region) const {
        ExtractOptions options = options_;
        options.inside = options.inside.value_or(mesher_.info().inside);
        options.region = region;
        options.mode = ExtractMode::exact;
        return options;
    }

    TileMesher& mesher_;
    const ExtractOptions& options_;
    const TileOptions& tiling_;
    const TileSink& sink_;
    const Grid grid_ = mesher_.info().grid;
    const Region region_ = options_.region.value_or(whole(grid_));
    const std::uint64_t most_vertices_ =
        std::max(tiling_.memory_limit / 2 / bytes_per_vertex, least_vertex_limit);
    Welder welder_{sample_box(grid_, options_), grid_.to_world};
    double cells_done_ = 0;
};

} // namespace

void mesh_tiles(TileMesher& mesher, const ExtractOptions& options, const TileOptions& tiling,
                const TileSink& sink) {
    validate(mesher.info());
    Tiling(mesher, options, tiling, sink).run();
}

TileSink as_pieces(const PieceSink& sink) {
    return [&sink](TileMesh tile) { sink(std::move(tile).to_piece()); };
}

} // namespace isomarch
