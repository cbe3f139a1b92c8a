#include "tests/faults/census.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/gpu.hpp"
#include "tests/support/soak.hpp"
#include "tests/support/validation.hpp"
#include "tests/support/volumes.hpp"

#include <isomarch/append_buffer.hpp>
#include <isomarch/surface.hpp>
#include <isomarch/terrain.hpp>

#include <malloc.h>

namespace isomarch::test {
namespace {

/// The driver's memory too. It reads zero under ASan, which finds leaks itself.
double heap_bytes() {
    device().finish();
    const auto heap = mallinfo2();
    return double(heap.uordblks + heap.hblkhd);
}

void use_a_surface(int round, const Volume& volume, const Volume& patch) {
    Field field(gpu(), volume);
    Surface surface(gpu(), {all_methods[round % all_methods.size()], 512, 512});
    const std::uint64_t before = surface.extract(field).triangles;
    field.update({1, 1, 1}, patch);
    surface.extract(field, {.mode = ExtractMode::per_frame});
    surface.read_async(); // Abandoned on its way.
    REQUIRE(surface.read().triangles.size() != before);
    AppendBuffer(gpu(), 4, 16).poll_counts();
}

void use_a_terrain(Terrain& terrain, int place) {
    const Int3 chunk{place, 0, 0};
    terrain.load(chunk);
    terrain.edit(SphereBrush{{place * Terrain::chunk_size + 16.0, 16, 16}, 2}, {EditMode::add});
    REQUIRE(terrain.finish().triangles > 0);
    terrain.cast_ray({});
    terrain.drop(chunk);
    terrain.revert(chunk);
}

void compile_and_sample(const Grid& grid) {
    Terrain fresh(gpu());
    use_a_terrain(fresh, 0);
    const FieldShader shader(gpu(), "float map(vec3 p) { return p.x; }");
    const Field sampled(gpu(), shader, grid);
}

} // namespace

TEST_CASE("ten thousand rounds of create, extract, edit and destroy leave nothing behind") {
    const Volume volume = ball(6, 2);
    const Volume patch = noise({3, 3, 3}, 1);
    Terrain lasting(gpu());
    // lavapipe 22.3 and the validation layer keep the code of each pipeline. The census still sees
    // whether we destroy them.
    const bool driver_keeps_code =
        gpu().backend() == Backend::vulkan && (gpu().is_software() || is_validated());
    double kept_code = 0;
    const auto run = [&](int rounds) {
        for (int round = 0; round < rounds; ++round) {
            use_a_surface(round, volume, patch);
            // Rarer, since a chunk has 150 times the samples and a new terrain compiles a shader.
            if (round % 20 == 0)
                use_a_terrain(lasting, round);
            if (round % 100 == 0) {
                kept_code -= driver_keeps_code ? heap_bytes() : 0;
                compile_and_sample(volume.grid());
                kept_code += driver_keeps_code ? heap_bytes() : 0;
            }
        }
    };

    const Census census(gpu());
    run(soak_rounds(500));
    const auto objects = census.take();
    const double bytes = heap_bytes() - kept_code;
    const int rounds = soak_rounds(10'000);
    run(rounds);
    // Less than the smallest block that a round could lose.
    CHECK((heap_bytes() - kept_code - bytes) / rounds < 24);
    CHECK(census.take() == objects);
}

} // namespace isomarch::test
