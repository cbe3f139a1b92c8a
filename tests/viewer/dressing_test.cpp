#include "engine/core/math.hpp"
#include "engine/options/command_line.hpp"
#include "tests/support/volumes.hpp"
#include "tests/viewer/desk.hpp"

#include <glm/geometric.hpp>

namespace isomarch::test {
namespace {

/// Labels 1, 2 and 3 along x, of 4, 8 and 12 slices of 10 x 10.
Volume three_blocks() {
    return tabulate<std::uint8_t>({{24, 10, 10}},
                                  [](glm::ivec3 p) { return 1 + int(p.x >= 4) + int(p.x >= 12); });
}

Volume round_hill() {
    return tabulate<float>({{31, 31, 31}}, [](glm::dvec3 p) { return -glm::length(p - 15.0); });
}

} // namespace

TEST_CASE_METHOD(Desk,
                 "Labels become parts, and an export has those that are shown, as they look") {
    open(save_raw(folder, three_blocks()));
    workspace.show_parts(
        {.input_options = {.names = folder.write("names.txt", "2 middle")}, .combine = true});
    settle();
    std::vector<viewer::ShownPart>& parts = present(workspace.parts).list;
    REQUIRE(parts.size() == 3);
    CHECK(parts[1].look.name == "middle");

    const auto part_at = [&](double x) { return present(workspace.parts).part_at({x, 4.2, 9.5}); };
    CHECK(part_at(1) == parts.data());
    CHECK(part_at(10) == &parts[1]);
    CHECK(part_at(13) == &parts[2]);

    parts[2].is_visible = false;
    parts[0].look.color = {255, 0, 0};
    parts[0].look.opacity = 0.5;
    CHECK(part_at(1) == &parts[1]);
    CHECK(part_at(13) == &parts[1]);
    CHECK(workspace.shot(0, {}).parts ==
          std::vector<viewer::PartShot>{{1, from_bytes(parts[1].look.color), 1},
                                        {0, {1, 0, 0}, 0.5}});
    CHECK(measure(exported()).volume == Approx(1200).epsilon(0.01));
    CHECK(read_file(folder / "exported.mtl").find("Kd 1 0 0\nKs 0 0 0\nd 0.5") !=
          std::string::npos);
    CHECK(flags::command_line(workspace.export_job()).find("--label=1,2 --combine --names=") !=
          std::string::npos);

    workspace.show_parts({});
    CHECK_FALSE(workspace.shot(0, {}).parts);
}

TEST_CASE_METHOD(Desk, "Parts follow the export's steps, and keep their looks") {
    open(save_raw(folder, three_blocks()));
    workspace.show_parts({.combine = true});
    settle();
    const auto parts = [&]() -> auto& { return present(workspace.parts).list; };
    parts().at(1).look.color = {1, 2, 3};
    parts().at(2).is_visible = false;

    workspace.export_settings.finish.smooth = 0;
    workspace.export_settings.input_options.crop = Region{{6, 0, 0}, {10, 10, 10}};
    workspace.update(0.1, true);
    CHECK_FALSE(workspace.tasks.has(viewer::TaskKind::parting));
    settle();
    REQUIRE(parts().size() == 2);
    CHECK(present(workspace.parts).job().finish.smooth == 0);
    CHECK(parts()[0].box.lower.x == Approx(5.5).margin(0.01));
    CHECK(parts()[0].look.color == ColorBytes{1, 2, 3});
    CHECK(parts()[0].is_visible);
    CHECK_FALSE(parts()[1].is_visible);

    workspace.export_settings.output = folder / "elsewhere.glb";
    workspace.export_settings.scale = 2;
    CHECK(workspace.is_settled());

    workspace.export_settings.input_options.blur = 1;
    settle();
    CHECK(says("cannot be blurred"));
    CHECK(parts().size() == 2);
}

TEST_CASE_METHOD(Desk, "The parts of levels follow a uniform, and are finished") {
    open(folder.write("ball.glsl", ball_glsl));
    workspace.show_parts({.levels = {0, 0.1}});
    settle();
    scene().set_uniform("radius", {0.7});
    settle();
    CHECK(present(workspace.parts).list.at(1).box.longest_side() == Approx(1.6).margin(0.02));

    const auto triangles = double(present(workspace.parts).triangle_count());
    workspace.export_settings.finish.simplify = 0.5;
    settle();
    CHECK(present(workspace.parts).triangle_count() == Approx(triangles / 2).epsilon(0.05));
}

TEST_CASE_METHOD(Desk, "Sharp edges follow a uniform, and thin walls are a part of their own") {
    open(folder.write("slab.glsl", "uniform float half_height = 0.3;\nfloat map(vec3 p) {\n"
                                   "vec3 q = abs(p) - vec3(0.7, 0.6, half_height);\n"
                                   "return max(q.x, max(q.y, q.z)); }"));
    workspace.set_resolution(24);
    workspace.export_settings.sharp = true;
    workspace.export_settings.min_wall = 0.4;
    const auto thin_width = [&] {
        settle();
        REQUIRE(workspace.active_preview() != nullptr);
        CHECK(workspace.shot(0, {}).parts.value_or(std::vector<viewer::PartShot>()).size() == 2);
        return workspace.active_preview()->list.at(1).box.longest_side();
    };
    CHECK(thin_width() == 0);
    scene().set_uniform("half_height", {0.15});
    CHECK(thin_width() == Approx(1.4).margin(1e-3));
    CHECK(measure(exported()).volume == Approx(1.4 * 1.2 * 0.3).epsilon(1e-3));
    CHECK(flags::command_line(workspace.export_job()).find("--sharp --min-wall=0.4") !=
          std::string::npos);

    workspace.export_settings.sharp = false;
    CHECK(workspace.active_preview() == nullptr);
}

TEST_CASE_METHOD(Desk, "A crop shows where it is in the whole volume, though the view has less") {
    open(save_raw(folder, round_hill()), {.limits = {.side = 16}});
    REQUIRE(scene().document().input.is_reduced());
    scene().choice.level = -12;
    scene().choice.cap = true;
    workspace.export_settings.input_options.crop = Region{{10, 0, 4}, {21, 31, 9}};
    CHECK_FALSE(workspace.wants_preview());
    workspace.previews_all_steps = true;
    settle();
    REQUIRE(workspace.active_preview() != nullptr);
    const Box shown = workspace.active_preview()->list.front().box;
    const std::vector<glm::dvec3> corners = workspace.crop_corners();
    CHECK(to_array(corners.at(0)) == Double3{9.5, -0.5, 3.5});
    CHECK(to_array(corners.at(7)) == Double3{30.5, 30.5, 12.5});
    CHECK(shown.lower.x == Approx(corners[0].x).margin(0.51));
    CHECK(shown.upper.z == Approx(corners[7].z).margin(0.51));
}

TEST_CASE_METHOD(Desk, "Levels become parts, and a hidden one is not exported") {
    open(save_raw(folder, round_hill()));
    workspace.show_parts({.levels = {-12, -5}});
    settle();
    present(workspace.parts).list.at(0).is_visible = false;
    CHECK(width_of(exported()) == Approx(10).margin(0.1));

    workspace.show_parts({.levels = {99}});
    settle();
    CHECK(says("none of these parts"));
}

TEST_CASE_METHOD(Desk, "A second volume colours the surface, and has a value under the cursor") {
    open(save_raw(folder, round_hill()));
    scene().choice.level = -12;
    const Folder other;
    workspace.color_by(
        {save_raw(other, tabulate<float>({{31, 31, 31}}, [](glm::dvec3 p) { return 2 * p.z; }))});
    settle();
    const Mesh mesh = surface().read();
    CHECK(mesh.attribute(value_attribute)->values.at(9) == Approx(2 * mesh.positions[9][2]));
    CHECK(workspace.export_job().color.is_on());

    viewer::Canvas canvas(gpu());
    viewer::Shot shot = workspace.shot(0, {120, 100});
    shot.camera = {
        .position = {15, 15, 80}, .target = {15, 15, 15}, .near_distance = 10, .far_distance = 100};
    canvas.paint(shot);
    std::optional<Double3> point;
    run_until([&] { return (point = canvas.point_at({70, 35})).has_value(); });
    const glm::dvec3 from_middle = to_glm(present(point)) - 15.0;
    CHECK(glm::length(from_middle) == Approx(12).margin(0.3));
    CHECK(from_middle.y / from_middle.x == Approx(14.5 / 10.5));
    CHECK(scene().painting()->value_at(present(point), scene().color_options()) ==
          Approx(2 * present(point)[2]));
    run_until([&] { return !canvas.point_at({1, 1}); });

    workspace.color_by({.by_field = true});
    CHECK(says("GLSL"));
    CHECK(scene().painting() != nullptr);
}

} // namespace isomarch::test
