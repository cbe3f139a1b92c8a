#include "tests/guest/host_context.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/mesh_checks.hpp"
#include "tests/support/reference_mesher.hpp"
#include "tests/support/volumes.hpp"

#include <isomarch/surface.hpp>

namespace isomarch::test {

TEST_CASE("a read-back never waits, holds the mesh of its moment, and outlives the surface") {
    const HostContext host;
    const Context gpu = host.attach_lagging();
    const int earlier_waits = HostContext::waits();
    const Volume volume = ball(14, 0);
    const std::array levels{5.1, 2.3, -1.0, 3.7};
    std::vector<Pending<Mesh>> copies;
    {
        const Field field(gpu, volume);
        Surface surface(gpu, {GENERATE(from_range(all_methods)), 5000, 5000});
        for (const double level : levels) {
            surface.extract(field, {.level = level, .mode = ExtractMode::per_frame});
            copies.push_back(surface.read_async());
            CHECK_FALSE(copies.back().ready());
        }
    }
    CHECK(HostContext::waits() == earlier_waits);

    for (std::size_t i = 0; i < levels.size(); ++i)
        CHECK(difference(copies[i].get(), reference_mesh(volume, levels[i], Side::below)) == "");
    CHECK(copies.back().ready());
}

TEST_CASE("a read-back is placed in the world by the last extraction that had room") {
    const HostContext host;
    const Context gpu = host.attach_lagging();
    Surface surface(gpu, {GENERATE(from_range(all_methods))});
    const auto extract = [&](double radius, double spacing, ExtractMode mode) {
        VolumeInfo info = ball(20, radius).info();
        info.grid.to_world = Affine::from_spacing({spacing, spacing, spacing});
        Volume volume = ball(20, radius).with_info(info);
        surface.extract(Field(gpu, volume), {.mode = mode});
        return volume;
    };
    constexpr double too_large = 8.3;

    const Volume first = extract(3.1, 0.5, ExtractMode::exact);
    extract(too_large, 2, ExtractMode::per_frame);
    const Pending<Mesh> first_copy = surface.read_async();
    const Volume second = extract(2.1, 0.25, ExtractMode::per_frame);
    extract(too_large, 3, ExtractMode::per_frame);
    const Pending<Mesh> second_copy = surface.read_async();

    const auto fault = [](const Pending<Mesh>& copy, const Volume& volume) {
        return difference(copy.get(), reference_mesh(volume, 0, Side::below),
                          volume.grid().to_world);
    };
    CHECK(fault(first_copy, first) == "");
    CHECK(fault(second_copy, second) == "");
}

} // namespace isomarch::test
