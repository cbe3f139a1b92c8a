// Colours, frames, geometry and files: all that needs no GPU.
#include "order.hpp"

#include <isomarch/check.hpp>
#include <isomarch/color.hpp>
#include <isomarch/color_by.hpp>
#include <isomarch/cpu.hpp>
#include <isomarch/distance_field.hpp>
#include <isomarch/field_probe.hpp>
#include <isomarch/finish.hpp>
#include <isomarch/histogram.hpp>
#include <isomarch/label_meshes.hpp>
#include <isomarch/labels.hpp>
#include <isomarch/measure.hpp>
#include <isomarch/mesh_file.hpp>
#include <isomarch/sharpen.hpp>
#include <isomarch/space.hpp>
#include <isomarch/volume_file.hpp>
#include <isomarch/world_file.hpp>

#include <algorithm>
#include <filesystem>
#include <fstream>

namespace compat {
namespace {

const std::filesystem::path folder = "compat-1.1-files";

/// From 1.5 to 9.5 along each axis, with bevelled edges.
Mesh cube() {
    return extract_on_cpu(block(8), {.level = 0.5});
}

void members() {
    const ColorStop stop;
    CHECK(starts_with(stop, stop.value, stop.color) && stop == ColorStop{0, {0, 0, 0}});
    const ColorOptions color;
    CHECK(starts_with(color, color.scale, color.sampling, color.to_volume));
    CHECK(color.sampling == Sampling::automatic && color.to_volume == Affine{});
    const ExtractOptions e;
    CHECK(starts_with(e, e.level, e.inside, e.cap, e.region, e.mode, e.missing));
    CHECK(e.missing == Missing::outside);
    const FieldPoint point;
    CHECK(starts_with(point, point.value, point.gradient) && point.value == 0);
    const VolumeInfo i;
    CHECK(starts_with(i, i.grid, i.type, i.slope, i.intercept, i.inside, i.units, i.holds_labels,
                      i.space));
    CHECK(!i.holds_labels && i.space == Space::unknown);
    const MeshAttribute a;
    CHECK(starts_with(a, a.name, a.components, a.values, a.blends));
    CHECK(a == MeshAttribute{"", 1, {}, true});
    const Mesh m;
    CHECK(starts_with(m, m.positions, m.normals, m.triangles, m.vertex_gap, m.attributes,
                      m.crease_angle, m.on_crease));
    CHECK(m.attributes.empty() && m.crease_angle == 0 && m.on_crease.empty());
    const Drain drain;
    CHECK(starts_with(drain, drain.place, drain.diameter) && drain.diameter == 0);
    const FinishOptions f;
    CHECK(starts_with(f, f.fill_cavities, f.largest, f.min_size, f.smooth, f.simplify, f.progress,
                      f.tolerance, f.hollow, f.drains));
    CHECK(f.tolerance == 0 && f.hollow == 0 && f.drains.empty());
    const MeshPart part;
    CHECK(starts_with(part, part.name, part.color, part.label, part.opacity));
    CHECK(part.name.empty() && part.label == 0 && part.opacity == 1);
    const WriteOptions w;
    CHECK(starts_with(w, w.scale, w.center, w.source, w.level, w.units, w.space, w.turn, w.parts));
    CHECK(w.space == Space::unknown && w.turn == Affine{} && w.parts.empty());
    const ReadOptions r;
    CHECK(starts_with(r, r.series, r.frame, r.channel, r.spacing, r.raw, r.axes, r.flip));
    CHECK(r.axes == AxisOrder::zyx && r.flip == std::array{false, false, false});
    const SeriesInfo s;
    CHECK(starts_with(s, s.number, s.description, s.modality, s.size) && s.number == 0);
}

void volumes() {
    const auto samples = std::make_shared<std::vector<float>>(std::vector<float>{0, 1, 2, 5});
    const VolumeInfo info{.grid = {.size = {4, 1, 1}}, .type = SampleType::float32};
    const auto bytes = std::as_bytes(std::span(*samples));
    const Volume view = Volume::view(info, bytes, samples);
    CHECK(view.bytes().data() == bytes.data() && samples.use_count() > 1);
    CHECK(Volume::view(info, bytes).value({3, 0, 0}) == 5 && is_near(percentile(view, 50), 1.5));
    CHECK(throws(ErrorCode::invalid_argument, [&] { return percentile(view, 101); }));
    const Histogram h = histogram(view);
    CHECK(is_near(h.mean, 2) && is_near(h.standard_deviation, std::sqrt(3.5)));
    CHECK(starts_with(h, h.lowest, h.highest, h.bins, h.non_finite, h.mean, h.standard_deviation));

    CHECK(name(Space::ras) == "RAS" && name(Space::lps) == "LPS" && name(Space::las) == "LAS");
    CHECK(name(Space::unknown).empty() && space_change(Space::unknown, Space::ras) == Affine{});
    CHECK(space_change(Space::ras, Space::lps).apply({1, 2, 3}) == Double3{-1, -2, 3});
    const Affine change =
        world_change({.units = "cm", .space = Space::ras}, {.units = "mm", .space = Space::las});
    CHECK(is_near(change.apply({1, 2, 3})[0], -10));

    std::vector<float> ones(27, 1);
    ones[13] = NAN;
    const Volume holed(Grid{.size = {3, 3, 3}}, ones);
    CHECK(extract_on_cpu(holed, {.level = 0.5}).triangles.size() == 8);
    CHECK(extract_on_cpu(holed, {.level = 0.5, .missing = Missing::skip}).triangles.empty());
}

void colors() {
    CHECK(std::ranges::count(all_colormaps, Colormap::viridis) == 1);
    CHECK(name(Colormap::viridis) == "viridis");
    CHECK(name(Colormap::coolwarm) == "coolwarm" && name(Colormap::grey) == "grey");
    CHECK(ColorScale().stops().front().value == 0 && ColorScale().stops().back().value == 1);
    const ColorScale scale(std::vector<ColorStop>{{0, {0, 0, 0}}, {1, {1, 0, 0}}});
    CHECK(scale.color_of(9) == Float3{1, 0, 0} && scale.color_of(NAN) == neutral_color);
    CHECK(scale != ColorScale(Colormap::grey, 0, 2) && Sampling::linear != Sampling::nearest);
    CHECK(value_attribute == "value" && color_attribute == "color");
    CHECK(material_indices_attribute == "material_indices");
    CHECK(material_weights_attribute == "material_weights");

    Mesh mesh = cube();
    const VolumeSource source = source_of(block(8));
    color_by(mesh, source);
    CHECK(is_near(mesh.attribute(value_attribute)->values.at(0), 0.5, 0.01));
    color_by(mesh, source, {.scale = scale, .sampling = Sampling::linear});
    CHECK(is_near(mesh.attribute(color_attribute)->values.at(0), 0.5, 0.01));
    color_by(mesh, {source, source, source}, {.scale = ColorScale(Colormap::grey)});
    CHECK(mesh.attribute(color_attribute)->values.size() == 3 * mesh.positions.size());
    mesh.set_attribute({"value", 1, std::vector<float>(mesh.positions.size(), 7), false});
    CHECK(mesh.attribute("value")->values[0] == 7 && mesh.attribute("absent") == nullptr);
}

void finishing() {
    const MeshCheck c = check_mesh(cube());
    CHECK(starts_with(c, c.closed, c.manifold, c.oriented, c.components, c.genus, c.volume,
                      c.self_intersections, c.degenerate_triangles));
    CHECK(c.is_sound() && c.components == 1 && c.genus == 0U && is_near(*c.volume, 500.7, 0.5));
    Mesh open = cube();
    open.triangles.pop_back();
    CHECK(!check_mesh(open).closed && !check_mesh(open).is_sound() && MeshCheck{}.is_sound());

    const FinishResult r = finish(cube(), {.tolerance = 0.1});
    CHECK(starts_with(r, r.mesh, r.stopped_short, r.deviation, r.stayed_solid));
    CHECK(r.deviation < 0.11 && r.mesh.triangles.size() < 764 && check_mesh(r.mesh).is_sound());
    CHECK(finish(cube(), {.hollow = 5}).stayed_solid);
    CHECK(measure(finish(cube(), {.hollow = 2}).mesh).components == 2);
    const FinishResult drained = finish(cube(), {.hollow = 2, .drains = {{{5.5, 5.5, 0}, 2.5}}});
    CHECK(measure(drained.mesh).components == 1 && measure(drained.mesh).volume < 470);

    const ThinWalls thin = find_thin_walls(cube(), 9, Progress{});
    CHECK(starts_with(thin, thin.triangles, thin.area) && thin.area > 250);
    CHECK(!thin.triangles.empty() && find_thin_walls(cube(), 1).area == 0);
}

void sharp_edges() {
    const FieldProbe box = [](std::span<const Double3> points, double /*step*/) {
        std::vector<FieldPoint> found(points.size(), {.value = -9});
        for (std::size_t i = 0; i < points.size(); ++i)
            for (int axis = 0; axis < 3; ++axis)
                if (const double x = points[i][axis] - 5.5; std::abs(x) - 4 > found[i].value) {
                    found[i] = {std::abs(x) - 4, {}};
                    found[i].gradient[axis] = x < 0 ? -1 : 1;
                }
        return found;
    };
    const Mesh sharp = sharpen(cube(), box, block(8).grid());
    CHECK(is_near(measure(sharp).volume, 512, 2) && sharp.crease_angle > 0);
    CHECK(check_mesh(sharpen(cube(), box, block(8).grid(), {.level = 0}, Progress{})).is_sound());
    const Mesh split = split_creases(sharp);
    CHECK(split.positions.size() > sharp.positions.size());
    CHECK(split.triangles.size() == sharp.triangles.size());

    const FieldPoint above =
        distance_probe(cube())(std::vector<Double3>{{5.2, 5.3, 11.5}}, 1).at(0);
    CHECK(is_near(above.value, 2, 0.01) && is_near(above.gradient[2], 1, 0.01));
    const VolumeSource distances = distance_source(cube(), {.resolution = 12});
    CHECK(distances.read({{6, 6, 6}, {1, 1, 1}}).value({0, 0, 0}) < 0);
    static_assert(requires { distance_source(Mesh{}); });
}

void label_sets() {
    const LabelSet set = LabelSet::parse("1,10-15");
    CHECK(set.contains(12) && !set.contains(2) && !set.single());
    CHECK(LabelSet::parse(set.to_string()) == set && LabelSet::of({1}) == LabelSet(1));
    CHECK(LabelSet::parse("nonzero") == LabelSet::nonzero() && LabelSet(4).single() == 4);
    CHECK(throws(ErrorCode::invalid_argument, [] { return LabelSet::parse("liver"); }));
    CHECK(label_set_mask(block(2), set).value({2, 2, 2}) == 1);

    std::vector<std::uint8_t> halves(128, 1);
    std::fill_n(halves.begin(), 64, std::uint8_t{2});
    const VolumeSource source = source_of(Volume(Grid{.size = {4, 4, 8}}, halves));
    const LabelMeshes all = mesh_labels(source, {1, 2, 3});
    CHECK(starts_with(all, all.parts, all.stopped_short, all.deviation));
    const LabelMesh& one = all.parts.at(0);
    CHECK(starts_with(one, one.label, one.mesh, one.neighbours));
    CHECK(one.label == 1 && one.neighbours == std::vector<std::size_t>{1});
    CHECK(is_near(measure(one.mesh).volume, 64, 1) && all.parts.at(2).mesh.triangles.empty());
    CHECK(check_mesh(mesh_labels(source, {2}, {.smooth = 2}).parts.at(0).mesh).is_sound());
}

void files() {
    std::filesystem::create_directories(folder);
    const std::vector<std::string> known = model_extensions();
    for (const std::string ending : {".obj", ".stl", ".ply", ".glb"}) {
        CHECK(std::ranges::count(known, ending) == 1);
        const std::filesystem::path path = folder / ("parts" + ending);
        MeshWriter writer(path, {.space = Space::lps,
                                 .turn = space_change(Space::ras, Space::lps),
                                 .parts = {{"one", {255, 0, 0}, 1, 0.5F}, {.name = "two"}}});
        writer.add(cube());
        writer.begin_part(1);
        writer.add(extract_on_cpu(block(1), {.level = 0.5}));
        writer.finish();
        const Mesh model = load_model(path);
        CHECK(model.triangles.size() == 772 && is_near(measure(model).bounds.lower[0], -9.5, 0.01));
    }

    std::ofstream(folder / "names.txt") << "17 Left-Hippocampus 220 216 20 0\n";
    const Segment named = load_label_names(folder / "names.txt").at(0);
    CHECK(starts_with(named, named.label, named.name, named.color) && !Segment{}.color);
    CHECK(named.label == 17 && named.name == "Left-Hippocampus" && named.color->at(1) == 216);

    const std::filesystem::path bare = folder / "bare_4x2x1_uint8.raw";
    std::ofstream(bare) << "abcdefgh";
    VolumeReader reader(
        bare, {.axes = AxisOrder::xyz, .flip = {false, false, true}, .max_kept_bytes = 1 << 20});
    CHECK(reader.info().grid.size == Int3{1, 2, 4});
    const Volume read = reader.read({{0, 0, 0}, {1, 2, 4}});
    for (int z = 0; z < 4; ++z)
        CHECK(read.value({0, 0, z}) == 'd' - read.grid().to_world.apply({0, 0, double(z)})[2]);
    const std::vector<Segment>& segments = reader.segments();
    const std::vector<SeriesInfo> series = list_series(bare);
    CHECK(segments.empty() && series.empty());
    static_assert(std::is_same_v<decltype(reader.warnings()), const std::vector<std::string>&>);
    // The program in ../formats/ opens one.
    static_assert(std::is_same_v<decltype(open_world_file(bare)), std::shared_ptr<WorldStorage>>);
    std::filesystem::remove_all(folder);
}

} // namespace
} // namespace compat

int main() {
    return compat::run({compat::members, compat::volumes, compat::colors, compat::finishing,
                        compat::sharp_edges, compat::label_sets, compat::files});
}
