#include "tests/viewer/desk.hpp"

#include <isomarch/world_file.hpp>

namespace isomarch::test {
namespace {

struct Sculptor : Desk {
    viewer::Sculpting& sculpting() { return present(workspace.sculpting); }

    void start_landscape() {
        workspace.sculpting.emplace(gpu(), viewer::Ground{}, 80);
        workspace.set_mode(viewer::Mode::sculpt);
    }

    RayHit pointed_at() {
        sculpting().point(glm::dvec2(0), false);
        settle();
        return sculpting().hit().value_or(RayHit{});
    }

    RayHit click(EditMode mode) {
        pointed_at();
        sculpting().brush.mode = mode;
        sculpting().point(glm::dvec2(0), true);
        return pointed_at();
    }
};

} // namespace

TEST_CASE_METHOD(Sculptor, "A stroke digs under the pointer and can be undone, at any distance") {
    start_landscape();
    sculpting().go_to({GENERATE(0.0, 1e6), 0, 0});
    sculpting().orbit.set_angles(0, 80);
    viewer::Canvas canvas(gpu());
    const auto picture = [&] {
        return pixels_of(canvas.paint(workspace.shot(0, {64, 64})), {64, 64}).pixels;
    };
    const double before = pointed_at().distance;
    REQUIRE(before == Approx(sculpting().orbit.distance()).margin(0.1));
    const auto untouched = picture();

    const double dug = click(EditMode::subtract).distance;
    CHECK(dug == Approx(before + sculpting().brush.radius).margin(0.2));
    CHECK((picture() != untouched));
    sculpting().world().undo();
    CHECK(pointed_at().distance == before);
    CHECK((picture() == untouched));
    sculpting().world().redo();
    CHECK(pointed_at().distance == dug);
    CHECK_FALSE(workspace.is_moving());

    sculpting().brush.material = 6;
    CHECK(click(EditMode::paint).material == 6);
    sculpting().brush.strength = 0.1;
    CHECK(click(EditMode::add).distance == Approx(dug - 0.3).margin(0.25));
}

TEST_CASE_METHOD(Sculptor, "The camera comes up out of the ground") {
    start_landscape();
    settle();
    sculpting().orbit.set_angles(0, -40);
    settle();
    const Ray up{workspace.shot(0, {64, 64}).camera.position, {0, 1, 0}};
    CHECK(!sculpting().world().cast_rays({&up, 1}).get().front());
}

TEST_CASE_METHOD(Sculptor, "A landscape that an earlier viewer has saved opens with its hole") {
    const Path copy = folder / "kept.isoworld";
    std::filesystem::copy_file(ISOMARCH_FORMATS "/viewer-landscape-1.isoworld", copy);
    const auto solid_samples = [&] {
        const Volume values =
            sculpting().world().wait_for_samples({{32, -32, 64}, {96, 96, 96}}).values;
        const std::span all(reinterpret_cast<const float*>(values.bytes().data()),
                            values.grid().sample_count());
        return std::ranges::count_if(all, [](float value) { return value < 0; });
    };
    start_landscape();
    const auto untouched = solid_samples();
    workspace.open(copy);
    CHECK(sculpting().file == copy);
    CHECK(untouched - solid_samples() > 200);
}

TEST_CASE_METHOD(Sculptor, "The landscape exports as a closed block") {
    start_landscape();
    settle();
    const Measurements block = measure(exported());
    CHECK(block.closed);
    CHECK(block.volume > 0);
    CHECK(block.bounds.upper[0] - block.bounds.lower[0] == Approx(256));

    workspace.export_settings.finish.min_size = 1000;
    workspace.start_export();
    settle();
    CHECK(says("dropped every part"));
}

TEST_CASE_METHOD(Sculptor,
                 "What is open can be sculpted in its own place, saved, opened and exported") {
    open(folder.write("ball.glsl", "// bounds: 9 -1 -1 11 1 1\nfloat map(vec3 p) { return length(p "
                                   "- vec3(10, 0, 0)) - 0.5; }"));
    workspace.sculpt_scene();
    settle();
    REQUIRE(workspace.mode() == viewer::Mode::sculpt);
    const Measurements whole = measure(exported());
    CHECK(whole.volume == Approx(0.5236).epsilon(0.02));
    CHECK(whole.bounds.lower[0] == Approx(9.5).margin(0.005));

    const double before = pointed_at().distance;
    const double dug = click(EditMode::subtract).distance;
    CHECK(dug == Approx(before + sculpting().brush_radius()).margin(0.003));
    const Path path = folder / "ball.isoworld";
    workspace.save_world(path);
    settle();
    CHECK(message() == "Saved " + path.string());

    click(EditMode::subtract);
    workspace.open(path);
    REQUIRE(workspace.risky_action);
    CHECK(pointed_at().distance > dug);
    const auto orbit = sculpting().orbit;
    workspace.discard_edits();
    sculpting().orbit = orbit;
    CHECK(pointed_at().distance == Approx(dug));
    const Measurements bitten = measure(exported());
    CHECK(bitten.closed);
    CHECK(whole.volume - bitten.volume ==
          Approx(2 * std::pow(sculpting().brush_radius(), 3)).epsilon(0.1));
}

TEST_CASE_METHOD(Sculptor, "An action that would lose edits waits for a save that has worked") {
    start_landscape();
    int actions = 0;
    const auto action = [&] { ++actions; };
    workspace.unless_edits_are_lost(action);
    CHECK(actions == 1);
    click(EditMode::subtract);
    workspace.set_mode(viewer::Mode::explore);
    workspace.unless_edits_are_lost(action);
    CHECK(workspace.risky_action);

    const Path foreign = folder / "game.isoworld";
    open_world_file(foreign)->commit({"its fill", "a game"});
    workspace.save_world(folder.write("notes.isoworld", "Milk, eggs"), action);
    settle();
    CHECK(says("notes.isoworld is no world file"));
    CHECK(actions == 1);
    std::filesystem::copy_file(foreign, folder / "mine.isoworld");
    workspace.save_world(folder / "mine.isoworld", action);
    settle();
    CHECK(actions == 2);

    workspace.open(foreign);
    CHECK(says("another program"));
    workspace.open(folder / "none.isoworld");
    CHECK(says("no such file"));
    CHECK(sculpting().file == folder / "mine.isoworld");
}

} // namespace isomarch::test
