#include "engine/jobs/export/pieces.hpp"

#include "engine/core/report.hpp"
#include "engine/core/sample_box.hpp"
#include "engine/geometry/mesh/normals.hpp"
#include "engine/geometry/simplify/tile_simplifier.hpp"
#include "engine/io/files/input_file.hpp"
#include "engine/io/files/output_file.hpp"
#include "engine/jobs/export/export_checks.hpp"
#include "engine/jobs/export/extractor.hpp"

#include <tbb/task_arena.h>

namespace isomarch::jobs {
namespace {

/// A piece has one of these for each tile, and after it the positions, normals and triangles. All
/// is as it lies in memory, so the version also tells of another byte order.
struct TileHeader {
    static constexpr std::uint64_t present_version = 1;

    std::uint64_t version = present_version;
    Region box{};
    std::uint64_t vertices = 0;
    std::uint64_t triangles = 0;
    double vertex_gap = 0;
    double deviation = 0;
};

double level_of(const ExportJob& job) {
    if (job.level ? job.level->kind != Level::Kind::value : !job.input_options.label)
        fail(ErrorCode::invalid_argument,
             "no block knows all the values, so give `ExportJob::level` a number, or give "
             "`InputOptions::label`");
    return job.level.value_or(mask_level).number;
}

void append_tile(io::OutputFile& file, TileMesh tile, double tolerance) {
    Mesh& mesh = tile.mesh;
    TileHeader header{.box = tile.box, .vertex_gap = mesh.vertex_gap};
    if (tolerance > 0) {
        header.deviation = simplify_tile(tile, tolerance);
        header.vertex_gap = 0;
        mesh.normals = vertex_normals(mesh);
    }
    header.vertices = mesh.positions.size();
    header.triangles = mesh.triangles.size();
    file.append(std::as_bytes(std::span(&header, 1)));
    file.append(std::as_bytes(std::span(mesh.positions)));
    file.append(std::as_bytes(std::span(mesh.normals)));
    file.append(std::as_bytes(std::span(mesh.triangles)));
}

class PieceReader {
public:
    explicit PieceReader(const std::filesystem::path& path) : file_(path) {}

    bool has_more() const { return offset_ < file_.size(); }

    std::pair<TileHeader, Mesh> next() {
        const TileHeader header = take<TileHeader>(1).front();
        if (header.version != TileHeader::present_version)
            fail(ErrorCode::unsupported,
                 "a worker has another version of Isomarch, or another byte order");
        return {header, Mesh{take<Double3>(header.vertices), take<Float3>(header.vertices),
                             take<Triangle>(header.triangles), header.vertex_gap}};
    }

private:
    template <typename T>
    std::vector<T> take(std::uint64_t count) {
        file_.require(offset_, count * sizeof(T));
        std::vector<T> items(count);
        file_.read(std::exchange(offset_, offset_ + count * sizeof(T)),
                   std::as_writable_bytes(std::span(items)));
        return items;
    }

    io::InputFile file_;
    std::uint64_t offset_ = 0;
};

} // namespace

void write_piece(const ExportJob& job, const Region& block, const std::filesystem::path& piece) {
    LazyContext context(job.gpu);
    const Progress quiet = [](std::string_view, double) { return true; };
    const Samples samples(job, context, quiet);
    Extractor extractor(job, context);
    const ExtractOptions options{.level = level_of(job), .inside = job.inside, .region = block};
    io::OutputFile file(piece);
    tbb::task_arena(1).execute([&] {
        extractor.surface(samples, job.input_options, options, quiet).extract([&](TileMesh tile) {
            append_tile(file, std::move(tile), job.finish.tolerance);
        });
    });
    file.commit();
}

ExportReport join_pieces(const ExportJob& job, std::size_t count, const FindPiece& find,
                         const Progress& progress) {
    check_steps(job);
    check_output(job, job.output);
    LazyContext unused;
    const VolumeInfo input = Samples(job, unused, progress).source().info;
    InputNotes notes;
    Target target = target_of(job, input, notes);
    target.options.level = level_of(job);

    double deviation = 0;
    const Extraction read_all = [&](const TileSink& sink) {
        Welder welder(sample_box(input.grid, {.cap = job.has_cap()}), input.grid.to_world);
        for (std::size_t number = 0; number < count; ++number) {
            report(progress, "meshing", double(number) / double(count));
            for (PieceReader piece(find(number)); piece.has_more();) {
                auto [header, mesh] = piece.next();
                deviation = std::max(deviation, header.deviation);
                sink(welder.add(std::move(mesh), header.box));
            }
        }
    };
    ExportReport joined = write_meshes({{read_all}}, {.progress = progress}, target, 0);
    if (job.finish.tolerance > 0)
        joined.deviation = deviation * target.options.scale;
    joined.level = level_of(job);
    joined.label = job.input_options.label;
    joined.grid = input.grid;
    joined.units = target.options.units;
    joined.space = target.options.space;
    joined.notes = std::move(notes);
    return joined;
}

} // namespace isomarch::jobs
