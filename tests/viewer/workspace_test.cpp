#include "tests/support/volumes.hpp"
#include "tests/viewer/desk.hpp"
#include "viewer/model/scene/examples.hpp"
#include "viewer/model/view/slice.hpp"

#include <glm/geometric.hpp>

namespace isomarch::test {
namespace {

/// 200 in the middle, and 10 less with each step outward.
template <typename T = std::uint8_t>
Volume glow() {
    return tabulate<T>({{41, 41, 41}}, [](glm::ivec3 p) {
        return std::max(0.0, std::round(200 - 10 * glm::length(glm::dvec3(p) - 20.0)));
    });
}

} // namespace

TEST_CASE_METHOD(Desk, "A drag ends on its last level's mesh, and then nothing is extracted") {
    open(save_raw(folder, glow()));
    CHECK(scene().choice.level == suggest_level(histogram(glow())));
    // The mesh grows in every frame, so it keeps outgrowing its buffers.
    for (const double level : {190.5, 150.5, 100.5, 20.5}) {
        scene().choice.level = level;
        workspace.update(0.1, true);
    }
    run_until([&] { return !workspace.is_moving(); });
    CHECK(shown_width() == Approx(35.9).margin(0.01));

    const std::uint64_t stamp = workspace.shot(0, {}).subject.stamp;
    workspace.orbit.turn({0.1, 0.1});
    workspace.update(0.1, true);
    CHECK(workspace.shot(0, {}).subject.stamp == stamp);
    CHECK_FALSE(workspace.is_moving());
}

TEST_CASE_METHOD(Desk, "A stack of a few slices is not shown edge-on") {
    const int slices = GENERATE(3, 30);
    open(save_raw(folder, tabulate<std::uint8_t>({{40, 40, slices}}, [](auto p) { return p.x; })));
    const glm::dvec3 to_eye = workspace.orbit.axes()[2];
    CHECK((to_eye.z > 0.7) == (slices == 3));
    CHECK((workspace.look.section.axis == 2) == (slices == 3));
}

TEST_CASE_METHOD(Desk, "A failure says why, and keeps the scene") {
    open(folder.write("ball.glsl", ball_glsl));
    const auto [name, bytes] = GENERATE(std::pair{"cut.nii", "short"}, std::pair{"bad.glsl", "}"},
                                        std::pair{"empty.obj", ""});
    open(folder.write(name, bytes));
    CHECK(says(name));
    CHECK(scene().document().title() == "ball.glsl");
    CHECK(shown_width() == Approx(1).margin(0.02));
}

TEST_CASE_METHOD(Desk, "A GLSL file is followed through good and bad versions") {
    open(folder.write("ball.glsl", "float map("));
    CHECK_FALSE(workspace.scene);
    folder.write("ball.glsl", ball_glsl);
    settle();
    scene().set_uniform("radius", {0.8});
    settle();
    CHECK(shown_width() == Approx(1.6).margin(0.02));

    folder.write("ball.glsl", "uniform float radius;\n\nfloat map(vec3 p) { return oops; }");
    settle();
    CHECK(says("ball.glsl:3"));
    CHECK(width_of(exported()) == Approx(1.6).margin(0.02));

    folder.write("ball.glsl",
                 "uniform float radius;\nfloat map(vec3 p) { return length(p) - radius / 2; }");
    settle();
    CHECK(shown_width() == Approx(0.8).margin(0.02));

    folder.write("ball.glsl",
                 "uniform float time;\nfloat map(vec3 p) { return length(p) - time; }");
    settle();
    scene().playing = true;
    for (int frame = 0; frame < 3; ++frame)
        workspace.update(0.1, false);
    scene().playing = false;
    settle();
    CHECK(shown_width() == Approx(0.6).margin(0.02));
    CHECK(scene().document().histogram.lowest == Approx(-0.3).margin(0.05));
}

TEST_CASE_METHOD(Desk, "Every example is closed within its bounds") {
    for (const viewer::Example& example : viewer::examples()) {
        CAPTURE(example.title);
        workspace.open(example, {.options = {.resolution = 48}});
        settle();
        const Mesh mesh = surface().read();
        CHECK(mesh.triangles.size() > 1000);
        CHECK(measure(mesh).closed);
    }
}

TEST_CASE_METHOD(Desk, "An ambiguous file becomes a question") {
    std::filesystem::rename(save_raw(folder, glow()), folder / "bare.raw");
    open(folder / "bare.raw");
    viewer::OpenRequest answer = present(workspace.question).request;
    answer.options.read.raw = {Int3{41, 41, 41}, SampleType::uint8};
    workspace.open(answer);
    settle();
    CHECK_FALSE(workspace.question);
    CHECK(exported().triangles.size() == surface().status().triangles);
}

TEST_CASE_METHOD(Desk, "Several series become a list to pick from") {
    const Folder slices;
    for (const char* const name : {"a1.png", "a2.png", "b1.png", "b2.png", "b3.png"})
        viewer::save_png({{4, 4}, std::vector<render::Pixel>(16)}, slices / name);
    open(slices.path());
    viewer::Question question = present(workspace.question);
    CHECK(question.is_about_series);
    REQUIRE(question.request.series.size() == 2);
    CHECK(question.request.options.read.series == 1); // It has the most slices.
    question.request.options.read.series = 0;
    workspace.open(question.request);
    settle();
    CHECK(scene().field().grid().size == Int3{4, 4, 2});
}

TEST_CASE_METHOD(Desk, "What is missing is skipped on screen as in the export") {
    const Folder other;
    const Volume mask =
        tabulate<std::uint8_t>(glow().grid(), [](glm::ivec3 p) { return p.x < 20 ? 1 : 0; });
    open(save_raw(folder, glow()), {.mask = save_raw(other, mask)});
    const Measurements shown = measure(surface().read());
    CHECK_FALSE(shown.closed);
    CHECK(shown.bounds.upper[0] == 19);
    CHECK(exported().triangles.size() == surface().status().triangles);
}

TEST_CASE_METHOD(Desk, "Bounds that miss a shape are told from a level that does") {
    const Path path = folder.write("ball.glsl", ball_glsl);
    open(path, {.resolution = 16, .bounds = Bounds{{5, 5, 5}, {6, 6, 6}}});
    CHECK(scene().misses_shape());
    workspace.fit_bounds();
    settle();
    CHECK_FALSE(scene().misses_shape());
    CHECK(surface().status().triangles > 100);
    CHECK(exported().triangles.size() == surface().status().triangles);
    open(path);
    scene().choice.level = -9;
    settle();
    CHECK_FALSE(scene().misses_shape());
}

TEST_CASE_METHOD(Desk, "A Lipschitz bound that is too low is pointed out") {
    const Path path = folder.write("ball.glsl", ball_glsl);
    open(path, {.resolution = 24, .lipschitz = 1});
    CHECK(scene().bound_problem().empty());
    open(path, {.resolution = 24, .lipschitz = 0.5});
    CHECK(scene().bound_problem().find("reaches 1,") != std::string::npos);
}

TEST_CASE_METHOD(Desk, "An oversized volume is shown reduced, and exported in full") {
    const Path path = save_raw(folder, glow());
    open(path);
    scene().choice.level = 100.5;
    settle();
    const std::uint64_t all_triangles = surface().status().triangles;

    open(path, {.limits = {.bytes = 10'000}});
    scene().choice.level = 100.5;
    settle();
    CHECK(scene().document().input.is_reduced());
    CHECK(surface().status().triangles < all_triangles / 3);
    CHECK(exported().triangles.size() == all_triangles);

    workspace.export_settings.finish.simplify = 0.5;
    workspace.export_settings.scale = 2;
    const Mesh finished = exported();
    CHECK(double(finished.triangles.size()) == Approx(all_triangles / 2).margin(2));
    CHECK(width_of(finished) == Approx(40).margin(0.5));
}

TEST_CASE_METHOD(Desk, "A model opens, and makes room for its offset") {
    open(folder.write("ball.glsl", ball_glsl));
    exported();
    std::filesystem::rename(folder / "exported.obj", folder / "model.obj");
    open(folder / "model.obj");
    CHECK(shown_width() == Approx(1).margin(0.03));
    scene().choice.level = 0.25;
    settle();
    CHECK(shown_width() == Approx(1.5).margin(0.03));
    workspace.set_resolution(20);
    settle();
    CHECK(std::ranges::max(scene().field().grid().size) == 20);
    CHECK(exported().triangles.size() == surface().status().triangles);
}

TEST_CASE_METHOD(Desk, "The slice has its contour where the surface is") {
    const Volume plain = GENERATE(glow<std::uint8_t>(), glow<float>(), glow<double>());
    const double slope = GENERATE(1.0, -2.0);
    VolumeInfo info = plain.info();
    info.slope = slope;
    info.intercept = 7;
    const Volume volume = plain.with_info(info);
    viewer::Scene shown(gpu(), {.input = {"glow.nii", volume}, .histogram = histogram(volume)});
    shown.choice = {97.5 * slope + 7, slope > 0 ? Side::above : Side::below};
    shown.update(0);

    // Two pixels to a sample, so the radius of 10.25 passes through the middle of pixel 61.
    viewer::Slice slice(gpu());
    const render::Image image = pixels_of(slice.paint(shown, {.axis = 2}, 2, {82, 82}), {82, 82});
    const auto warmth = [&](int x) { return image.at(x, 41)[0] - image.at(x, 41)[2]; };
    CHECK(warmth(61) > 150);
    CHECK(warmth(57) > 15);
    CHECK(warmth(57) < 60);
    CHECK(warmth(65) == 0);
}

} // namespace isomarch::test
