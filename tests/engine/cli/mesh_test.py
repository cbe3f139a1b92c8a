"""What `isomarch mesh` makes, and what it says about it."""
import math

import numpy as np

from program import BALL, WITHOUT_GPU, ProgramTest, depth_in_ball

BOX_WITHOUT_LID = """
v 0 0 0\nv 2 0 0\nv 2 1 0\nv 0 1 0\nv 0 0 3\nv 2 0 3\nv 2 1 3\nv 0 1 3
f 1 4 3 2\nf 1 2 6 5\nf 2 3 7 6\nf 3 4 8 7\nf 4 1 5 8
"""


class Reports(ProgramTest):
    def test_the_report_describes_the_file(self):
        self.save("ball.npy", depth_in_ball(32, 10))
        report = self.report("mesh ball.npy --level 0 -o ball.obj")
        triangles = self.triangles_in("ball.obj")
        self.assertEqual(report["triangles"], len(triangles))
        self.assertEqual(report["vertices"], len({v for face in triangles for v in face}))
        self.assertEqual([report[key] for key in ("closed", "components", "genus", "level")],
                         [True, 1, 0, 0])
        self.check_close(report["area"], 4 * math.pi * 10**2, 10)
        self.check_close(report["volume"], 4 / 3 * math.pi * 10**3, 40)
        text, _ = self.output_of("mesh ball.npy --level 0 -o ball.obj")
        self.assertIn(f"{report['vertices']} vertices, {len(triangles)} triangles, closed", text)
        self.assertIn(report["device"], text)

    def test_the_file_names_a_folder_that_was_given_as_a_dot(self):
        (self.folder / "stack").mkdir()
        for z in range(3):
            self.save_png(f"stack/{z}.png", np.pad([[200 * (z == 1)]], 1))
        self.report("mesh stack/. -o a.obj")
        self.assertIn("# source: stack\n", (self.folder / "a.obj").read_text())

    def test_a_chosen_level_is_printed(self):
        self.save("mask.npy", depth_in_ball(12, 4) > 0)
        self.assertIn("0.5, chosen from the histogram", self.output_of("mesh mask.npy -o a.ply")[0])

    def test_an_empty_surface_is_written_with_advice(self):
        self.save("mask.npy", depth_in_ball(12, 4) > 0)
        self.save("ball.glsl", BALL)
        self.save("box.obj", BOX_WITHOUT_LID)
        self.save("nan.npy", np.full((2, 2, 2), np.nan))
        self.save("nan.glsl", "float map(vec3 p) { return 1. / iTime; }")
        self.save("slice.npy", np.eye(5)[None])
        for arguments, advice in [("mask.npy --level 7", "from 0 to 1; try --level 0.5"),
                                  ("mask.npy --label 2", "label is absent"),
                                  ("mask.npy --label 1 --level 5", "leave out --level"),
                                  ("nan.npy", "no sample is finite"),
                                  ("box.obj --resolution 8 --level -5", "raise --level"),
                                  ("mask.npy --min-size 50", "lower --min-size"),
                                  ("mask.npy --blur 9", "lower --blur"),
                                  ("slice.npy", "add --cap"),
                                  ("nan.glsl --resolution 8", "nowhere finite"),
                                  ("ball.glsl --resolution 8 --level 9", "widen --bounds"),
                                  ("ball.glsl --resolution 8 --level -9", "raise --level"),
                                  ("ball.glsl --resolution 8 --bounds 2,2,2,3,3,3", "--bounds")]:
            self.assertEqual(self.report(f"mesh {arguments} -o a.obj", advice)["vertices"], 0)
            self.assertEqual(self.triangles_in("a.obj"), [])

    def test_a_cut_surface_gets_advice(self):
        self.save("cut.npy", depth_in_ball(12, 7))
        report = self.report("mesh cut.npy --level 0 -o a.ply", "add --cap")
        self.assertEqual((report["closed"], report["volume"]), (False, None))
        self.assertTrue(self.report("mesh cut.npy --level 0 --cap -o a.ply")["closed"])
        self.save("ball.glsl", BALL)
        for cap in "", "--cap":
            self.report(f"mesh ball.glsl --resolution 16 --set radius=1.2 {cap} -o a.ply",
                        "the bounds -1,-1,-1,1,1,1 cut the shape")
        self.report("mesh ball.glsl --resolution 16 --inside above --cap -o a.ply")

    def test_an_option_that_does_nothing_is_named(self):
        self.save("ball.npy", depth_in_ball(12, 4))
        self.report("mesh ball.npy --level 0 --resolution 9 -o a.ply", "--resolution")


class Inputs(ProgramTest):
    def test_a_field_takes_its_uniforms_and_the_steps_on_samples(self):
        self.save("ball.glsl", BALL)
        mesh = "mesh ball.glsl --resolution 40 --set radius=0.8 -o a.ply"
        whole = self.report(mesh)["volume"]
        self.check_close(whole, 4 / 3 * math.pi * 0.8**3, 0.02)
        half = self.report(mesh + " --crop 0,0,0,20,40,40 --cap")["volume"]
        self.check_close(half, whole / 2, 0.02)
        self.check_close(self.report(mesh + " --blur 2")["volume"], whole - 0.1, 0.02)

    def test_blur_keeps_the_shape_of_values_far_from_zero(self):
        self.save("near.npy", depth_in_ball(16, 5))
        self.save("far.npy", depth_in_ball(16, 5).astype("f8") + 1e9)
        near = self.report("mesh near.npy --level 0 --blur 1 -o a.ply")
        for device in "cpu", "gpu":
            far = self.report(f"mesh far.npy --level 1e9 --blur 1 --device {device} -o a.ply")
            self.check_close(far["volume"], near["volume"], 0.1)

    def test_a_model_is_closed_and_grown_by_the_level(self):
        self.save("box.obj", BOX_WITHOUT_LID)
        report = self.report("mesh box.obj --resolution 32 --level 0.5 -o a.stl")
        self.assertEqual((report["closed"], report["genus"]), (True, 0))
        self.check_close(report["bounds"], [[-0.5] * 3, [2.5, 1.5, 3.5]], 0.07)
        cut = self.report("mesh box.obj --resolution 24 --bounds=-1,-1,-1,3,2,2 -o a.stl", "cut")
        self.assertTrue(cut["closed"])

    def test_a_blurred_model_has_room_and_keeps_its_flat_faces(self):
        self.save("box.obj", BOX_WITHOUT_LID + "f 5 6 7 8")
        report = self.report("mesh box.obj --resolution 64 --blur 2 -o a.stl")
        self.check_close(report["bounds"], [[0, 0, 0], [2, 1, 3]], 0.005)

    def test_a_warning_for_many_labels_stays_short(self):
        self.save("in.npy", np.broadcast_to(np.arange(1, 14), (2, 2, 13)))
        self.report("mesh in.npy --label all -o a.stl", ", 9, 10 and 3 more: the surface is cut")

    def test_all_labels_are_each_what_one_label_gives(self):
        labels = np.zeros((20, 20, 20), "i8")
        labels[2:6, 2:8, 3:9], labels[6:12, 4:9, 5:9], labels[15:, 10:, :4] = 3, -2, 2**53 + 1
        self.save("parts.npy", labels)
        for options in "--cap", "--cap --blur 0.7":
            report = self.report(f"mesh parts.npy --label all {options} -o part.obj")
            self.assertEqual([part["label"] for part in report["labels"]], [-2, 3, 2**53 + 1])
            for part in report["labels"]:
                one = self.report(f"mesh parts.npy --label={part['label']} {options} -o one.obj")
                self.check_close(part["volume"], one["volume"], 1e-9)
                self.assertEqual(self.triangles_in(f"part_{part['label']}.obj"),
                                 self.triangles_in("one.obj"))
        self.assertNotIn("part.obj", self.files())
        table, errors = self.output_of("mesh parts.npy --label all -o part.stl")
        self.assertRegex(table, r"\n +3 +136\.6667 +[\d.]+ +\d+  part_3\.stl\n")
        self.assertIn(f"label {2**53 + 1}: the surface is cut open", errors)


class Finishing(ProgramTest):
    def test_each_step_does_its_part(self):
        hollow = np.minimum(depth_in_ball(40, 14), -depth_in_ball(40, 6))
        self.save("in.npy", np.maximum(hollow, depth_in_ball(40, 1.7, (3, 3, 3))))
        mesh = "mesh in.npy --level 0 -o a.stl "
        for options, parts in ("", 3), ("--fill-cavities", 2), ("--min-size 15", 1):
            self.assertEqual(self.report(mesh + options)["components"], parts)
        plain = self.report(mesh + "--largest")
        for limit in 1, 100:
            done = self.report(mesh + f"--largest --smooth 5 --simplify .25 --memory-limit {limit}")
            self.assertEqual((done["closed"], done["components"], done["genus"]), (True, 1, 0))
            self.check_close(done["triangles"], plain["triangles"] / 4, 2)
            self.check_close(done["volume"] / plain["volume"], 1, 0.01)
        self.report(mesh + "--simplify 0.0001", "stopped short")

    def test_center_and_scale_apply_to_the_file_and_the_report(self):
        self.save("in.npy", depth_in_ball(80, 25, (30, 40, 50)))
        for limit in 1, 100:
            report = self.report(
                f"mesh in.npy --level 0 --center --scale 0.1 --memory-limit {limit} -o a.stl")
            corners = self.corners_in("a.stl")
            self.check_close([corners.min(0), corners.max(0)], [[-2.5] * 3, [2.5] * 3], 1e-3)
            self.check_close([corners.min(0), corners.max(0)], report["bounds"], 1e-6)
            self.check_close(report["volume"], 4 / 3 * math.pi * 2.5**3, 0.1)
            self.assertEqual(len(corners), 3 * report["triangles"])

    def test_center_saves_vertices_that_floats_would_merge(self):
        far = np.zeros((3, 3, 70001), "u1")
        far[1, 1, -2] = 1
        self.save("far.npy", far)
        self.report("mesh far.npy --level 1 -o a.stl", "add --center")
        self.report("mesh far.npy --level 1 --center -o a.stl")
        self.assertEqual(len(np.unique(self.corners_in("a.stl"), axis=0)), 6)


class Resources(ProgramTest):
    def test_a_streamed_mesh_is_the_same_and_leaves_out_what_it_cannot_know(self):
        self.save("in.npy", depth_in_ball(48, 27))
        self.save("in.glsl", BALL.replace("0.5", "1.1"))
        for arguments, warning in [("in.npy --device cpu --cap", None),
                                   ("in.npy --device gpu --level 0", "cut open"),
                                   ("in.npy --method atomic --level 0 --blur 1 --cap", None),
                                   ("in.glsl --resolution 48", "cut the shape")]:
            whole = self.report(f"mesh {arguments} -o whole.obj", warning)
            tiled = self.report(f"mesh {arguments} --memory-limit 1 -o tiled.obj", warning)
            self.assertTrue(self.triangles_in("tiled.obj") == self.triangles_in("whole.obj"))
            for key in "vertices", "closed", "bounds", "level":
                self.assertEqual(tiled[key], whole[key])
            self.check_close(tiled["area"], whole["area"], 1e-6)
            self.assertEqual(whole.keys() - tiled.keys(), {"components", "genus"})

    def test_without_opengl_the_cpu_meshes_and_the_rest_says_why_not(self):
        self.save("in.npy", depth_in_ball(12, 4))
        self.save("in.glsl", BALL)
        for device in "auto", "cpu":
            report = self.report(f"mesh in.npy --level 0 --device {device} -o a.ply",
                                 env=WITHOUT_GPU)
            self.assertEqual((report["device"], report["closed"]), ("cpu", True))
        for arguments in "in.npy --device gpu", "in.npy --method atomic", "in.glsl":
            self.check_fails(f"mesh {arguments} -o a.ply", "OpenGL 4.5", env=WITHOUT_GPU)

    def test_a_field_is_meshed_alike_on_both_devices(self):
        self.save("in.glsl", BALL)
        gpu, cpu = (self.report(f"mesh in.glsl --resolution 24 --device {device} -o a.ply")
                    for device in ("gpu", "cpu"))
        self.assertEqual((cpu["device"], cpu["triangles"]), ("cpu", gpu["triangles"]))
        self.assertNotEqual(gpu["device"], "cpu")
