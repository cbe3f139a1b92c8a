#include "engine/cpu/cpu_tiles.hpp"

#include <isomarch/cpu.hpp>

#include "engine/core/volume/volume_source.hpp"
#include "engine/cpu/grid_space.hpp"

#include <utility>

namespace isomarch {
namespace {

class CpuMesher final : public TileMesher {
public:
    explicit CpuMesher(VolumeSource source) : source_(std::move(source)) {}

    const VolumeInfo& info() const override { return source_.info; }

    std::size_t bytes_per_sample() const override { return size_of(info().type) + 1; }

    void load(const Region& samples) override {
        loaded_.reset();
        loaded_ = std::make_unique<Volume>(read_box(source_, samples));
    }

    GridMesh extract(const ExtractOptions& options, std::uint64_t most_vertices) override {
        return cpu::extract_in_grid_space(*loaded_, options, most_vertices);
    }

private:
    VolumeSource source_;
    std::unique_ptr<Volume> loaded_;
};

} // namespace

std::unique_ptr<TileMesher> cpu_tile_mesher(VolumeSource source) {
    return std::make_unique<CpuMesher>(std::move(source));
}

void extract_in_tiles_on_cpu(const VolumeSource& source, const ExtractOptions& options,
                             const PieceSink& sink, const TileOptions& tiling) {
    mesh_tiles(*cpu_tile_mesher(source), options, tiling, as_pieces(sink));
}

} // namespace isomarch
