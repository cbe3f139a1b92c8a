// Volumes, the CPU mesher and geometry.
#include "check.hpp"

#include <isomarch/blur.hpp>
#include <isomarch/cpu.hpp>
#include <isomarch/distance_field.hpp>
#include <isomarch/extract_options.hpp>
#include <isomarch/finish.hpp>
#include <isomarch/grid.hpp>
#include <isomarch/histogram.hpp>
#include <isomarch/labels.hpp>
#include <isomarch/measure.hpp>
#include <isomarch/mesh.hpp>
#include <isomarch/method.hpp>
#include <isomarch/progress.hpp>
#include <isomarch/sample_type.hpp>
#include <isomarch/tiles.hpp>

#include <algorithm>
#include <set>

namespace compat {
namespace {

void names() {
    using enum ErrorCode;
    const std::set codes{invalid_argument, file_access, bad_data,    unsupported, ambiguous,
                         shader,           no_device,   device_lost, too_large,   cancelled};
    CHECK(codes.size() == 10);
    static_assert(std::is_base_of_v<std::runtime_error, Error>);
    CHECK(Error(bad_data, "why").what() == std::string("why"));

    CHECK(name(Method::scan) == "scan" && name(Method::scan_cell) == "scan-cell");
    CHECK(name(Method::atomic) == "atomic" && name(Method::atomic_grouped) == "atomic-grouped");
    CHECK(all_methods.size() >= 4);

    using enum SampleType;
    std::string all;
    for (const SampleType type : {boolean, uint8, int8, uint16, int16, uint32, int32, uint64, int64,
                                  float16, float32, float64}) {
        CHECK(std::ranges::count(all_sample_types, type) == 1);
        all += std::string(name(type)) + ":" + std::to_string(size_of(type)) + " ";
    }
    CHECK(all == "bool:1 uint8:1 int8:1 uint16:2 int16:2 uint32:4 int32:4 uint64:8 int64:8 "
                 "float16:2 float32:4 float64:8 ");
    static_assert(sample_type_of<short>() == int16);
}

void grids() {
    const Affine affine = Affine::from_spacing({1, 2, 3}, {10, 0, 0});
    CHECK(affine == Affine{.rows = {{{1, 0, 0, 10}, {0, 2, 0, 0}, {0, 0, 3, 0}}}});
    CHECK(affine.apply({1, 1, 1}) == Double3{11, 2, 3} && affine.spacing() == Double3{1, 2, 3});
    CHECK(affine.determinant() == 6 && Affine::from_spacing({1, 1, 1}) == Affine{});

    const Bounds bounds{.lower = {0, 0, 0}, .upper = {4, 2, 2}};
    const Grid grid = Grid::dividing(bounds, 4);
    CHECK(grid ==
          Grid{.size = {4, 2, 2}, .to_world = Affine::from_spacing({1, 1, 1}, {0.5, 0.5, 0.5})});
    CHECK(grid.sample_count() == 16 && grid.bounds() == bounds);
    const Region region{.origin = {1, 0, 0}, .size = {3, 1, 1}};
    CHECK(grid.contains(region) && grid.crop(region).size == Int3{3, 1, 1} && region != Region{});
}

void volumes() {
    VolumeInfo info{.grid = {.size = {2, 1, 1}},
                    .type = SampleType::uint8,
                    .slope = 2,
                    .intercept = 1,
                    .inside = Side::below,
                    .units = "mm"};
    const Volume volume(info, {std::byte{3}, std::byte{4}});
    CHECK(volume.value({1, 0, 0}) == 9 && volume.bytes().size() == 2);
    CHECK(volume.info().units == "mm" && volume.grid() == info.grid);
    CHECK(volume.crop({{1, 0, 0}, {1, 1, 1}}).value({0, 0, 0}) == 9);
    info.slope = 1;
    CHECK(volume.with_info(info).value({1, 0, 0}) == 5);
    CHECK(throws(ErrorCode::invalid_argument, [&] { volume.value({2, 0, 0}); }));

    const Histogram values = histogram(block(4), 2);
    CHECK(values.lowest == 0 && values.highest == 1 && values.bins[1] == 64);
    CHECK(values.non_finite == 0 && is_near(suggest_level(histogram(block(4))), 0.5, 0.499));
}

void meshing() {
    const Mesh mesh = extract_on_cpu(block(4), {.level = 0.5});
    CHECK(mesh.positions.size() == 96 && mesh.normals.size() == 96 && mesh.vertex_gap > 0);
    CHECK(mesh.triangles.size() == 188);
    const ExtractOptions half{.level = 0.5,
                              .inside = Side::above,
                              .cap = false,
                              .region = Region{{0, 0, 0}, {4, 8, 8}},
                              .mode = ExtractMode::exact};
    CHECK(extract_on_cpu(block(4), half).positions.size() == 48);
    CHECK(extract_on_cpu(block(4)).triangles.empty());

    std::size_t triangles = 0;
    const PieceSink sink = [&](const Mesh& piece) { triangles += piece.triangles.size(); };
    const VolumeSource source{.info = block(4).info(),
                              .read = [](const Region& box) { return block(4).crop(box); }};
    extract_in_tiles_on_cpu(source, {.level = 0.5}, sink);
    CHECK(triangles == 188);
    const Progress stop = [](std::string_view, double) { return false; };
    CHECK(throws(ErrorCode::cancelled, [&] {
        extract_in_tiles_on_cpu(
            source_of(block(4)), {}, sink,
            TileOptions{.memory_limit = 1 << 24, .method = Method::scan, .progress = stop});
    }));
}

void geometry() {
    const Mesh mesh = extract_on_cpu(block(8), {.level = 0.5});
    const Measurements found = measure(mesh);
    CHECK(found.closed && found.components == 1 && found.genus == 0);
    CHECK(is_near(found.volume, 500.667) && is_near(found.area, 355.129));
    CHECK(found.bounds.lower == Double3{1.5, 1.5, 1.5});

    const FinishResult finished = finish(mesh, FinishOptions{.fill_cavities = true,
                                                             .largest = true,
                                                             .min_size = 1,
                                                             .smooth = 2,
                                                             .simplify = 0.5,
                                                             .progress = {}});
    CHECK(!finished.stopped_short && finished.mesh.triangles.size() <= mesh.triangles.size() / 2);

    const Volume distances =
        distance_field(mesh, DistanceFieldOptions{.resolution = 12,
                                                  .bounds = Bounds{{0, 0, 0}, {12, 12, 12}},
                                                  .offset = 0,
                                                  .margin = 2,
                                                  .progress = {}});
    CHECK(is_near(distances.value({0, 5, 5}), 1) && distances.info().inside == Side::below);
    static_assert(std::is_same_v<decltype(distance_field(mesh)), Volume>);
    CHECK(DistanceFieldOptions{}.resolution == 192 && DistanceFieldOptions{}.offset == 0);
    CHECK(finish(mesh, {}).mesh.triangles.size() == mesh.triangles.size());

    CHECK(is_near(blur(block(8), 1, BlurOptions{.progress = {}}).value({2, 6, 6}), 0.7, 0.02));
    CHECK(blur(block(1), 1).info().type == blurred_type(SampleType::float32) && blur_halo(1) >= 2);

    const Label one = labels(block(4)).back();
    CHECK(one.value == LabelValue::parse("1") && one.value > 0 && one.value.to_string() == "1");
    CHECK(one.sample_count == 64 && one.region == Region{{2, 2, 2}, {4, 4, 4}});
    CHECK(label_mask(block(4), 0).value({0, 0, 0}) == 1);
}

} // namespace
} // namespace compat

int main() {
    return compat::run(
        {compat::names, compat::grids, compat::volumes, compat::meshing, compat::geometry});
}
