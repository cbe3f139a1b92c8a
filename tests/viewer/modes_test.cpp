#include "engine/field/field_state.hpp"
#include "tests/viewer/desk.hpp"

#include <algorithm>

namespace isomarch::test {

using viewer::Mode;

TEST_CASE_METHOD(Desk, "A comparison measures all four methods, and checks its pair") {
    open(folder.write("ball.glsl", ball_glsl));
    const std::uint64_t triangles = surface().status().triangles;
    workspace.set_mode(Mode::compare);
    viewer::Comparison& comparison = present(workspace.comparison);
    CHECK(workspace.shot(0, {}).style.order_period > 0);
    const auto& samples = detail::Access::state(scene().field());
    const std::uint64_t first_revision = samples.revision;
    run_until([&] { return comparison.is_measured(); });
    CHECK(samples.revision != first_revision); // Or the runs would only be re-levels.
    CHECK(workspace.shot(0, {}).style.order_period == triangles);
    for (const viewer::Contender& contender : comparison.contenders()) {
        CHECK(contender.live.status().triangles == triangles);
        CHECK(contender.spread().value_or(jobs::Spread{}).median > 0);
    }
    CHECK(comparison.shown(0).live.passes().at(0).name == "count");

    comparison.paused = true;
    comparison.show(1, Method::scan_cell);
    CHECK(comparison.pair == std::array{Method::atomic, Method::scan_cell});
    scene().choice.level = 0.3;
    workspace.check_pair();
    settle();
    CHECK(present(workspace.verdict).difference.same());
    CHECK(present(workspace.verdict).triangles > 2 * triangles);
    for (const viewer::Contender& contender : comparison.contenders())
        CHECK(contender.live.status().triangles == present(workspace.verdict).triangles);
    CHECK_FALSE(workspace.is_moving());
}

TEST_CASE_METHOD(Desk, "A sweep has every method at every resolution") {
    open(folder.write("ramp_16x16x16_uint16.raw", ramp<std::uint16_t>(ByteOrder::little, 0, 4096)));
    workspace.start_sweep();
    settle();
    const viewer::Sweep& sweep = present(workspace.sweep);
    REQUIRE(sweep.points.size() == 6 * all_methods.size());
    CHECK(std::ranges::is_sorted(sweep.points, {}, &viewer::SweepPoint::resolution));
    CHECK(sweep.points.back().mesh.triangles == surface().status().triangles);
    const std::string csv = sweep.csv();
    CHECK(std::ranges::count(csv, '\n') == 1 + std::ssize(sweep.points));
    CHECK(csv.find("\natomic-grouped,16,16,16,") != std::string::npos);
}

} // namespace isomarch::test
