#include "engine/extract/gpu_tiles.hpp"

#include <isomarch/extract_in_tiles.hpp>

#include "compute/base/large_vector.hpp"
#include "compute/gpu/device.hpp"
#include "compute/gpu/readback.hpp"
#include "engine/core/math.hpp"
#include "engine/core/regions.hpp"
#include "engine/core/volume/level.hpp"
#include "engine/core/volume/volume_source.hpp"
#include "engine/extract/mesh_copy.hpp"
#include "engine/extract/surface_state.hpp"
#include "engine/field/field_state.hpp"

#include <utility>

namespace isomarch {
namespace {

using detail::Access;

VolumeInfo sampled_on(const Grid& grid) {
    return {.grid = grid, .inside = Side::below};
}

/// Samples a box of the grid into the field, whose texture is kept if it has the right size.
void sample_into(std::unique_ptr<Field>& field, const FieldShader& shader, const Grid& grid,
                 const Region& box) {
    const std::shared_ptr<Sampler>& sampler = sampler_of(shader);
    if (!field || field->grid().size != box.size) {
        field.reset();
        field = std::make_unique<Field>(
            Access::make<Field>(sampler->context, sampled_on({box.size, grid.to_world})));
    }
    Access::state(*field).sample(sampler, {grid.to_world, box.origin, true});
}

class GpuMesher final : public TileMesher {
public:
    /// Replaces the field with one of a box of the samples.
    using Loader = std::function<void(std::unique_ptr<Field>&, const Region&)>;

    GpuMesher(const Context& context, VolumeInfo info, Method method, Loader loader)
        : info_(std::move(info)), loader_(std::move(loader)), surface_(context, {method}) {}

    const VolumeInfo& info() const override { return info_; }

    std::size_t bytes_per_sample() const override {
        const std::size_t stored = size_of(info_.type);
        constexpr std::size_t working = 1;
        return stored + (fits_a_float(info_.type) ? stored : 2 * sizeof(float)) + working;
    }

    int longest_side() const override { return limits().texture_edge; }

    void load(const Region& samples) override { loader_(field_, samples); }

    GridMesh extract(const ExtractOptions& options, std::uint64_t most_vertices) override {
        // A smaller tile is faster than a mesh that is written in ranges.
        Access::state(surface_).storage.limit_to(
            std::min(most_vertices * sizeof(GridVertex), limits().storage_block_bytes));
        if (surface_.extract(*field_, options).vertices == 0)
            return {};
        const MeshCopy copy = Access::state(surface_).copy_mesh(std::exchange(last_copy_, {}));
        last_copy_ = copy.contents;
        const auto vertices = copy.vertices();
        const auto triangles = copy.triangles();
        if (copy.has_copies)
            return merge_copies(vertices, triangles);
        return {large_copy_of(vertices), large_copy_of(triangles)};
    }

private:
    const gpu::Limits& limits() const {
        return gpu::device_of(Access::state(surface_).context).limits;
    }

    VolumeInfo info_;
    Loader loader_;
    Surface surface_;
    std::unique_ptr<Field> field_;
    std::optional<gpu::Readback> last_copy_;
};

} // namespace

std::unique_ptr<TileMesher> gpu_tile_mesher(const Context& context, VolumeSource source,
                                            Method method) {
    VolumeInfo info = source.info;
    auto upload = [context, source = std::move(source)](std::unique_ptr<Field>& field,
                                                        const Region& box) {
        field.reset();
        field = std::make_unique<Field>(context, read_box(source, box));
    };
    return std::make_unique<GpuMesher>(context, std::move(info), method, std::move(upload));
}

std::unique_ptr<TileMesher> gpu_tile_mesher(const FieldShader& shader, const Grid& grid,
                                            Method method) {
    const auto sample = [&shader, grid](std::unique_ptr<Field>& field, const Region& box) {
        sample_into(field, shader, grid, box);
    };
    return std::make_unique<GpuMesher>(sampler_of(shader)->context, sampled_on(grid), method,
                                       sample);
}

VolumeSource source_of(const FieldShader& shader, const Grid& grid) {
    const auto read = [&shader, grid](const Region& box) {
        const VolumeInfo info = sampled_on(grid.crop(box));
        std::vector<std::byte> bytes(info.grid.sample_count() * sizeof(float));
        std::unique_ptr<Field> field;
        for (const Region& part : divide(box, {256, 256, 64})) {
            sample_into(field, shader, grid, part);
            const gpu::Readback floats = Access::state(*field).read_back();
            paste(floats.get<std::byte>(), sizeof(float), within(part, box), bytes, box.size);
        }
        return Volume(info, std::move(bytes));
    };
    return {sampled_on(grid), read};
}

void extract_in_tiles(const Context& context, const VolumeSource& source,
                      const ExtractOptions& options, const PieceSink& sink,
                      const TileOptions& tiling) {
    mesh_tiles(*gpu_tile_mesher(context, source, tiling.method), options, tiling, as_pieces(sink));
}

void extract_in_tiles(const Context& context, const FieldShader& shader, const Grid& grid,
                      const ExtractOptions& options, const PieceSink& sink,
                      const TileOptions& tiling) {
    require_same_context(context, sampler_of(shader)->context);
    mesh_tiles(*gpu_tile_mesher(shader, grid, tiling.method), options, tiling, as_pieces(sink));
}

} // namespace isomarch
