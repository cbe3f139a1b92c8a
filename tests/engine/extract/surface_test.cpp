#include "tests/support/catch.hpp"
#include "tests/support/gpu.hpp"
#include "tests/support/mesh_checks.hpp"
#include "tests/support/reference_mesher.hpp"
#include "tests/support/volumes.hpp"

#include "compute/gpu/timeline.hpp"
#include "compute/march/methods.hpp"
#include "engine/extract/surface_state.hpp"
#include "engine/field/field_state.hpp"

#include <isomarch/surface.hpp>

#include <algorithm>
#include <limits>

namespace isomarch::test {
namespace {

Method any_method() {
    return GENERATE(from_range(all_methods));
}

gpu::Limits either_size() {
    return GENERATE(false, true) ? all_grids_large : gpu::Limits{};
}

SurfaceStatus settled(const Surface& surface) {
    device().finish();
    return surface.status();
}

ExtractOptions per_frame(double level) {
    return {.level = level, .mode = ExtractMode::per_frame};
}

bool same_bytes(const Mesh& a, const Mesh& b) {
    return a.positions == b.positions && a.normals == b.normals && a.triangles == b.triangles;
}

} // namespace

TEST_CASE("the scan methods give identical bytes on every run") {
    const LoweredLimits limits(either_size());
    const Method method = GENERATE(Method::scan, Method::scan_cell);
    const auto bytes_after = [&](const Volume& earlier) {
        Surface surface(gpu(), {.method = method});
        surface.extract(Field(gpu(), earlier));
        const SurfaceStatus status =
            surface.extract(Field(gpu(), noise({70, 40, 20}, 2)), {.level = 0.6});
        const MeshLayout mesh = detail::Access::state(surface).layout();
        return std::pair(
            contents(mesh.storage.vertices().range(0, status.vertices * march::vertex_bytes)),
            contents(mesh.storage.indices().range(0, status.triangles * march::triangle_bytes)));
    };
    const bool identical = bytes_after(ball(9, 3)) == bytes_after(waves({90, 50, 30}));
    CHECK(identical);
}

TEST_CASE("an empty field after a full one leaves nothing behind") {
    const LoweredLimits limits(either_size());
    Surface surface(gpu(), {.method = any_method()});
    CHECK(surface.read().positions.empty());
    const Field field(gpu(), noise({40, 40, 12}, 1));
    const std::uint64_t triangles = surface.extract(field).triangles;
    CHECK(triangles > 10'000);
    CHECK(surface.extract(field, {.level = 2}).vertices == 0);
    CHECK(surface.read().triangles.empty());
    CHECK(surface.extract(field).triangles == triangles);
}

TEST_CASE("a per-frame mesh that outgrows its buffers leaves the previous one, then catches up") {
    const LoweredLimits limits(either_size());
    const Volume volume = ball(40, 0);
    const Field field(gpu(), volume);
    Surface surface(gpu(), {.method = any_method()});
    // The atomic methods alternate between the halves of their buffers.
    for (int run = GENERATE(1, 2); run > 0; --run)
        surface.extract(field, {.level = 3});
    const Mesh small = surface.read();

    surface.extract(field, per_frame(8));
    CHECK(settled(surface).state == SurfaceState::over_capacity);
    CHECK(surface.status().triangles == small.triangles.size());
    CHECK(same_bytes(surface.read(), small));

    // This call grows the buffers for a radius of 8, which is again too little.
    surface.extract(field, per_frame(18));
    CHECK(settled(surface).state == SurfaceState::over_capacity);
    CHECK(same_bytes(surface.read(), small));

    surface.extract(field, per_frame(18));
    CHECK(settled(surface).state == SurfaceState::current);
    CHECK(difference(surface.read(), reference_mesh(volume, 18, Side::below)) == "");
}

TEST_CASE("a per-frame mesh that keeps growing is seldom stale") {
    const Field field(gpu(), ball(70, 0));
    Surface surface(gpu());
    surface.extract(field, {.level = 4});
    int stale_frames = 0;
    for (int frame = 1; frame <= 30; ++frame) {
        surface.extract(field, per_frame(4 + frame));
        stale_frames += int(settled(surface).state != SurfaceState::current);
    }
    CHECK(stale_frames <= 2);
    CHECK(surface.status().mesh_bytes <
          3 * (24 * surface.status().vertices + 12 * surface.status().triangles));
}

TEST_CASE("a mesh fits buffers of exactly its size, and no method writes past smaller ones") {
    const LoweredLimits limits(either_size());
    const Method method = any_method();
    const Field field(gpu(), waves({37, 35, 11}));
    const SurfaceStatus needed = Surface(gpu(), {.method = method}).extract(field);
    const glm::uvec2 missing =
        GENERATE(glm::uvec2(0, 0), glm::uvec2(1, 0), glm::uvec2(0, 1), glm::uvec2(900, 2000));
    march::Box box{};
    box.capacity = glm::uvec2(needed.vertices, needed.triangles) - missing;

    // The bound ranges go on past the capacity, so that the driver's own checks hide nothing.
    const auto pipeline = march::make_pipeline(device(), method);
    const gpu::Buffer vertices(device(), "vertices", 1 << 22);
    const gpu::Buffer indices(device(), "indices", 1 << 22);
    const gpu::Buffer draw(device(), "draw", sizeof(march::DrawCommand));
    const gpu::Buffer report(device(), "report", sizeof(march::Report));
    for (const gpu::Buffer* buffer : {&vertices, &indices, &draw})
        buffer->clear();
    march::Source source =
        detail::Access::state(field).source_for(0, Side::above, Need::all_values);
    source.box_size = source.field_size;
    source.boxes = {&box, 1};
    pipeline->run(source, {vertices.whole(), indices.whole(), draw.whole(), report.whole()});

    CHECK(contents<march::Report>(report.whole()).front().committed ==
          (missing == glm::uvec2(0) ? 1 : 0));
    const auto untouched_after = [&](const gpu::Buffer& buffer, std::size_t room) {
        const std::size_t end = room * pipeline->mesh_copies();
        return std::ranges::count(contents<char>(buffer.range(end, buffer.size() - end)), 0) ==
               std::ptrdiff_t(buffer.size() - end);
    };
    CHECK(untouched_after(vertices, box.capacity.x * march::vertex_bytes));
    CHECK(untouched_after(indices, box.capacity.y * march::triangle_bytes));
}

TEST_CASE("a warm surface keeps its buffers through many frames that nobody waits for") {
    const Volume volume = ball(20, 0);
    const Field field(gpu(), volume);
    Surface surface(gpu(), {.method = any_method()});
    const SurfaceStatus warm = surface.extract(field, {.level = 8});
    const auto generation = [&] { return detail::Access::state(surface).layout().generation(); };
    const std::uint64_t first = generation();
    const Spying spying;
    for (int frame = 0; frame <= 150; ++frame)
        surface.extract(field, per_frame(2 + frame * 0.03125));
    CHECK(spy.waits == 0);
    CHECK(difference(surface.read(), reference_mesh(volume, 2 + 150 * 0.03125, Side::below)) == "");
    CHECK(generation() == first);
    CHECK(surface.status().working_bytes == warm.working_bytes);

    surface.extract(Field(gpu(), ball(40, 17)));
    CHECK(generation() != first);
}

TEST_CASE("extractions in a row each use their own level and region, though none is waited for") {
    const Volume volume = ball(40, 0);
    const Field field(gpu(), volume);
    Surface surface(
        gpu(), {.method = any_method(), .vertex_capacity = 40'000, .triangle_capacity = 20'000});
    Surface patient(gpu());
    const auto options = [](int frame, ExtractMode mode) {
        return ExtractOptions{
            .level = 5.0 + frame, .region = Region{{frame, 0, 0}, {30, 40, 40}}, .mode = mode};
    };
    std::vector<Pending<Mesh>> meshes;
    for (int frame = 0; frame < 8; ++frame) {
        surface.extract(field, options(frame, ExtractMode::per_frame));
        meshes.push_back(surface.read_async());
    }
    for (int frame = 0; frame < 8; ++frame) {
        patient.extract(field, options(frame, ExtractMode::exact));
        CHECK(difference(meshes[frame].get(), patient.read()) == "");
    }
}

TEST_CASE("an earlier mesh keeps its own grid while a new one lacks room") {
    const Volume small = ball(8, 2);
    Surface surface(gpu());
    surface.extract(
        Field(gpu(), small.with_info({{small.grid().size, Affine::from_spacing({2, 2, 2})}})));
    const Mesh before = surface.read();
    surface.extract(Field(gpu(), ball(30, 12)), per_frame(0));
    CHECK(same_bytes(surface.read(), before));
    CHECK(surface.grid().size == small.grid().size);
}

TEST_CASE("a mesh that is larger than a storage block is whole, and so is the next") {
    const Volume volume = noise({35, 34, 11}, 4);
    const Field field(gpu(), volume);
    const Method method = any_method();
    const auto mesh_at = [&](Surface& surface, double level) {
        surface.extract(field, {.level = level, .cap = true});
        return surface.read();
    };
    Surface roomy(gpu(), {.method = method});
    const Mesh dense = mesh_at(roomy, 0);
    const Mesh sparse = mesh_at(roomy, 0.7);

    gpu::Limits limits = either_size();
    limits.storage_block_bytes = 230'000;
    REQUIRE(dense.positions.size() * march::vertex_bytes > 2 * limits.storage_block_bytes);
    const LoweredLimits lowered(limits);
    Surface surface(gpu(), {.method = method});
    CHECK(difference(mesh_at(surface, 0.7), sparse, {}, to_the_bit) == "");
    surface.extract(field, per_frame(0));
    CHECK(settled(surface).state == SurfaceState::over_capacity);
    CHECK(difference(surface.read(), sparse, {}, to_the_bit) == "");
    CHECK(difference(mesh_at(surface, 0), dense, {}, to_the_bit) == "");
    CHECK(difference(mesh_at(surface, 0.7), sparse, {}, to_the_bit) == "");
}

TEST_CASE("what is beyond the device is refused, and the previous mesh stays") {
    const LoweredLimits limits({.buffer_bytes = 1 << 16, .texture_edge = 128});
    Surface surface(gpu(), {.method = any_method()});
    surface.extract(Field(gpu(), ball(8, 2)));
    const Mesh before = surface.read();

    const Field dense(gpu(), noise({20, 20, 20}, 1));
    check_error([&] { surface.extract(dense); }, ErrorCode::too_large, "the mesh needs");
    surface.extract(dense, per_frame(0));
    CHECK(settled(surface).state == SurfaceState::too_large);
    check_error([] { Field(gpu(), noise({129, 2, 2}, 1)); }, ErrorCode::too_large,
                "128 samples a side");
    check_error(
        [&] { surface.extract(dense, {.level = std::numeric_limits<double>::quiet_NaN()}); },
        ErrorCode::invalid_argument, "finite");
    CHECK(same_bytes(surface.read(), before));
}

TEST_CASE("a re-level skips empty space, and stays right after a partial update") {
    const auto cone_with = [](float blob) {
        return tabulate({{50, 45, 27}}, [&](glm::ivec3 p) {
            const bool in_blob = p.x >= 40 && p.x < 43 && p.y >= 31 && p.y < 34 && p.z >= 23;
            if (in_blob)
                return blob;
            return p == glm::ivec3(3) ? std::nanf("") : float(p.x + p.y + p.z) / 8;
        });
    };
    const Side inside = GENERATE(Side::above, Side::below);
    const bool cap = GENERATE(false, true);
    const LoweredLimits as_if_large(all_grids_large);
    Field field(gpu(), cone_with(12));
    Surface surface(gpu());
    const auto passes_for = [&](const Volume& volume, double level) {
        gpu::Timeline timeline(device());
        timeline.record_passes([&] { surface.extract(field, {level, inside, cap}); });
        CHECK(difference(surface.read(), reference_mesh(volume, level, inside, cap)) == "");
        return std::ranges::count(timeline.passes(), "key_ranges", &gpu::PassTime::name);
    };
    CHECK(passes_for(cone_with(12), 4) + passes_for(cone_with(12), 5) +
              passes_for(cone_with(12), 2.9) ==
          1);

    field.update({40, 31, 23}, cone_with(-3).crop({{40, 31, 23}, {3, 3, 4}}));
    CHECK(passes_for(cone_with(-3), 2.9) + passes_for(cone_with(-3), 4) +
              passes_for(cone_with(-3), 6) ==
          1);
}

TEST_CASE("a re-level is right when whole bricks change sides or keep them") {
    const auto ramp = [](glm::ivec3 p) { return float(p.x + p.y) / 16 + float(p.z); };
    const Volume volume = tabulate({{70, 66, 41}}, ramp);
    const bool cap = GENERATE(false, true);
    const LoweredLimits as_if_large(all_grids_large);
    Field field(gpu(), volume);
    Surface surface(gpu());
    const auto check_at = [&](double level, Side inside) {
        CAPTURE(level, inside);
        gpu::Timeline timeline(device());
        timeline.record_passes([&] { surface.extract(field, {level, inside, cap}); });
        CHECK(difference(surface.read(), reference_mesh(volume, level, inside, cap)) == "");
        return std::ranges::count(timeline.passes(), "sift_bricks", &gpu::PassTime::name);
    };
    check_at(20.1, Side::above);
    for (const double level : {5.1, 5.2, 40.1, 11.6, 99.0, -1.0, 27.9, 28.1})
        CHECK(check_at(level, Side::above) > 0);
    check_at(28.1, Side::below);

    // An extraction without ranges leaves other signs behind.
    field.update({0, 0, 0}, volume);
    CHECK(check_at(5.1, Side::above) == 0);
    CHECK(check_at(28.1, Side::below) == 1);
}

TEST_CASE("a re-level never uses the ranges of another field, region or cap") {
    const LoweredLimits as_if_large(all_grids_large);
    const Field small(gpu(), ball(24, 0));
    const Field other(gpu(), ball(24, 4));
    Surface surface(gpu());
    const auto check_thrice = [&](const Field& field, const ExtractOptions& options) {
        Surface fresh(gpu());
        fresh.extract(field, options);
        for (int run = 0; run < 3; ++run) {
            surface.extract(field, options);
            CAPTURE(run, options.level, options.cap);
            CHECK(same_bytes(surface.read(), fresh.read()));
        }
    };
    check_thrice(small, {.level = 9});
    check_thrice(other, {.level = 9});
    check_thrice(other, {.level = 9, .cap = true});
    check_thrice(other, {.level = 5, .region = Region{{0, 0, 0}, {12, 24, 16}}});
    check_thrice(other, {.level = 5, .region = Region{{12, 0, 8}, {12, 24, 16}}});
    check_thrice(small, {.level = 9});
    {
        // This replaces the buffer of the ranges and goes no further with them, as a grid does
        // for which the device then has no memory.
        const LoweredLimits as_if_small({});
        surface.extract(Field(gpu(), ball(40, 9)));
    }
    check_thrice(small, {.level = 9});
}

} // namespace isomarch::test
