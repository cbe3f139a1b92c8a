#include "engine/cpu/allocate.hpp"
#include "engine/cpu/count.hpp"
#include "engine/cpu/grid_space.hpp"
#include "tests/engine/cpu/random_job.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/gpu.hpp"
#include "tests/support/mesh_checks.hpp"
#include "tests/support/reference_mesher.hpp"
#include "tests/support/volumes.hpp"

#include <isomarch/cpu.hpp>
#include <isomarch/surface.hpp>

#include <tbb/global_control.h>
#include <tbb/task_arena.h>

#include <algorithm>
#include <limits>
#include <numeric>

namespace isomarch::test {
namespace {

bool have_same_bytes(const Mesh& a, const Mesh& b) {
    const auto same = [](const auto& x, const auto& y) {
        return std::ranges::equal(std::as_bytes(std::span(x)), std::as_bytes(std::span(y)));
    };
    return same(a.positions, b.positions) && same(a.normals, b.normals) &&
           same(a.triangles, b.triangles) && a.vertex_gap == b.vertex_gap;
}

void check_against_reference(const Volume& volume, const ExtractOptions& options) {
    const Side inside = options.inside.value_or(volume.info().inside);
    const Mesh mesh = extract_on_cpu(volume, options);
    CHECK(difference(mesh, reference_mesh(volume, options.level, inside, options.cap),
                     volume.grid().to_world) == "");
    CHECK(defect(mesh, options.cap) == "");
}

} // namespace

TEST_CASE("random volumes give the reference's mesh") {
    for (unsigned seed = 0; seed < 330; ++seed) {
        const Job job = random_job(seed);
        CAPTURE(seed, job.volume.grid().size, name(job.volume.info().type));
        check_against_reference(job.volume, job.options);
    }
}

TEST_CASE("random volumes and regions give the GPU's mesh") {
    Surface surface(gpu());
    std::size_t triangles = 0;
    for (unsigned seed = 1000; seed < 1220; ++seed) {
        Job job = random_job(seed);
        if (seed % 2 == 0)
            job.options.region = random_region(job.volume.grid(), seed);
        CAPTURE(seed, job.volume.grid().size, name(job.volume.info().type));
        surface.extract(Field(gpu(), job.volume), job.options);
        const Mesh expected = surface.read();
        const Mesh mesh = extract_on_cpu(job.volume, job.options);
        CHECK(difference(mesh, expected, job.volume.grid().to_world) == "");
        CHECK(mesh.vertex_gap == expected.vertex_gap);
        triangles += mesh.triangles.size();
    }
    CHECK(triangles > 100'000);
}

TEST_CASE("each of the 256 cases is counted and written as the table has it") {
    for (int inside = 0; inside < 256; ++inside) {
        CAPTURE(inside);
        const auto corner = [&](glm::ivec3 p) { return inside >> (p.x + 2 * p.y + 4 * p.z) & 1; };
        const Volume cell = tabulate<std::uint8_t>({{2, 2, 2}}, corner);
        check_against_reference(cell.with_info({cell.grid(), SampleType::boolean}), {.level = 0.5});
    }
}

TEST_CASE("samples at either end of their range are interpolated") {
    const auto step = [](double scale) {
        return [scale](glm::dvec3 p) { return scale * (p.x + 0.4 * p.y < 3.1 ? -0.9 : 0.6); };
    };
    const Grid grid{{7, 6, 5}};
    for (const double scale : {3e38, 1e-37, 1e-42})
        check_against_reference(tabulate<float>(grid, step(scale)), {.level = 0.1 * scale});

    const Mesh expected = reference_mesh(tabulate<double>(grid, step(1)), 0.1);
    for (const double scale : {1.7e308, 1e-300})
        CHECK(difference(extract_on_cpu(tabulate<double>(grid, step(scale)), {0.1 * scale}),
                         expected) == "");
}

TEST_CASE("a level beyond the sample type has all or nothing inside") {
    for (unsigned seed = 0; seed < 22; ++seed)
        for (const double level : {-1e300, -300.0, 300.0, 1e300}) {
            CAPTURE(seed, level);
            check_against_reference(random_job(seed).volume, {.level = level, .cap = true});
        }
}

TEST_CASE("regions that share a layer join into the whole mesh") {
    const Volume volume = waves({140, 12, 9});
    const int axis = GENERATE(0, 1, 2);
    Region lower{{}, volume.grid().size};
    Region upper = lower;
    upper.origin[axis] = lower.size[axis] / 2;
    upper.size[axis] -= upper.origin[axis];
    lower.size[axis] = upper.origin[axis] + 1;
    const Mesh joined = join({extract_on_cpu(volume, {.cap = true, .region = lower}),
                              extract_on_cpu(volume, {.cap = true, .region = upper})});
    CHECK(difference(joined, extract_on_cpu(volume, {.cap = true}), {}, to_the_bit) == "");
}

TEST_CASE("the grid-space mesh becomes the same bytes in world space") {
    for (unsigned seed = 0; seed < 44; ++seed) {
        CAPTURE(seed);
        Job job = random_job(seed);
        job.options.region = random_region(job.volume.grid(), seed);
        const GridMesh mesh = cpu::extract_in_grid_space(job.volume, job.options);
        CHECK(have_same_bytes(
            to_world_space(mesh.vertices, mesh.triangles, job.volume.grid().to_world),
            extract_on_cpu(job.volume, job.options)));
    }
}

TEST_CASE("any number of threads gives the same bytes") {
    const tbb::global_control more_than_cores(tbb::global_control::max_allowed_parallelism, 16);
    const Volume volume = GENERATE(noise({70, 90, 40}, 1), waves({3, 150, 170}));
    const auto extract_with = [&](int threads) {
        return tbb::task_arena(threads).execute(
            [&] { return extract_on_cpu(volume, {.level = 0.7, .cap = true}); });
    };
    const Mesh alone = extract_with(1);
    CHECK(difference(alone, reference_mesh(volume, 0.7, Side::above, true)) == "");
    for (const int threads : {2, 3, 7, 16})
        CHECK(have_same_bytes(extract_with(threads), alone));
}

TEST_CASE("a vector that grows while threads fill it keeps all that they wrote") {
    constexpr std::size_t count = 6'000'000;
    constexpr std::size_t share = 1000;
    const tbb::global_control more_than_cores(tbb::global_control::max_allowed_parallelism, 8);
    cpu::Growing<std::uint32_t> numbers(count);
    tbb::task_arena(8).execute([&] {
        tbb::parallel_for(std::size_t{0}, count, share, [&](std::size_t first) {
            const auto own = numbers.reach(first + share).subspan(first);
            std::iota(own.begin(), own.end(), std::uint32_t(first));
        });
    });
    std::vector<std::uint32_t> expected(count);
    std::iota(expected.begin(), expected.end(), 0U);
    CHECK(std::ranges::equal(numbers.take(), expected));
}

TEST_CASE("what cannot be meshed is refused") {
    const Volume volume = ball(8, 3);
    check_error([&] { extract_on_cpu(volume, {std::numeric_limits<double>::quiet_NaN()}); },
                ErrorCode::invalid_argument, "level must be a finite number");
    check_error([&] { extract_on_cpu(volume, {.region = Region{{4, 0, 0}, {5, 8, 8}}}); },
                ErrorCode::invalid_argument, "not within the 8 x 8 x 8 grid");
    std::vector<cpu::RowTally> tallies(3, {.triangles = 2'000'000'000});
    check_error([&] { cpu::prefix_sum(tallies); }, ErrorCode::too_large, "6000000000 triangles");
}

} // namespace isomarch::test
