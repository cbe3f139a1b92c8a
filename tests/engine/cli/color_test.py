import numpy as np

from meshes import READERS, read_parts
from program import BALL, ProgramTest, depth_in_ball

SLOPE = np.array([2, -3, 0.5])


class Colours(ProgramTest):
    def setUp(self):
        super().setUp()
        self.save_nrrd("ball.nrrd", depth_in_ball(64, 26), origin=(10, 20, 30))
        # A coarse, turned grid in LPS, whose values are a ramp in RAS.
        steps = np.array([[8, 6, 0], [-6, 8, 0], [0, 0, -9]])
        origin = np.array([-41, -51, 61]) - 5.5 * steps.sum(0)
        places = np.indices((12, 12, 12))[::-1].transpose(1, 2, 3, 0) @ steps + origin
        ramp = places * [-1, -1, 1] @ SLOPE
        self.save_nrrd("ramp.nrrd", ramp.astype("f4"), "LPS", steps, origin)

    def only_part(self, name):
        part, = read_parts(self.folder / name)
        return part

    def test_a_ramp_is_exact_at_every_vertex(self):
        for options in ("", "--smooth 10 --simplify 0.2", "--memory-limit 1", "--device gpu"):
            with self.subTest(options):
                self.report(f"mesh ball.nrrd --level 0 --color-by ramp.nrrd {options} -o a.ply")
                part = self.only_part("a.ply")
                self.check_close(part.values, part.positions @ SLOPE, 1e-4)

    def test_every_format_holds_the_colours(self):
        for ending in READERS:
            with self.subTest(ending):
                self.report("mesh ball.nrrd --level 16 --color-by ramp.nrrd --colormap grey "
                            f"--color-range -60,-20 --up y -o a.{ending}",
                            "--for gltf" if ending == "glb" else None)
                part = self.only_part(f"a.{ending}")
                values = part.positions[:, [0, 2, 1]] * [1, -1, 1] @ SLOPE
                greys = 255 * np.clip((values + 60) / 40, 0, 1)
                self.check_close(part.colors - greys[:, None], 0, 0.51)

    def test_vertices_outside_are_counted_and_grey(self):
        self.save_nrrd("half.nrrd", np.ones((9, 9, 4), "f4"), "RAS", 8 * np.eye(3), (13.5, 20, 30))
        self.report("mesh ball.nrrd --level 0 --color-by half.nrrd -o a.ply", "50% of the vertices")
        part = self.only_part("a.ply")
        outside = part.positions[:, 0] > 41.5
        self.assertTrue(np.array_equal(np.isnan(part.values), outside))
        self.check_close(part.colors[outside], 153, 0)

    def test_a_label_map_is_not_blended_but_a_ramp_of_whole_numbers_is(self):
        z = np.indices((64, 64, 64), "u1")[0]
        self.save_nrrd("labels.nrrd", z // 22 * 40 + 3, origin=(10, 20, 30))
        self.save("names.txt", "3 low 255 0 0 0\n43 middle 0 255 0 0\n")
        self.report("mesh ball.nrrd --level 0 --color-by labels.nrrd --names names.txt -o a.ply")
        part = self.only_part("a.ply")
        self.assertEqual({*zip(part.values, map(tuple, part.colors))},
                         {(3, (255, 0, 0)), (43, (0, 255, 0)), (83, (153, 153, 153))})
        self.save_nrrd("whole.nrrd", z, origin=(10, 20, 30))
        self.report("mesh ball.nrrd --level 0 --color-by whole.nrrd -o a.ply")
        part = self.only_part("a.ply")
        self.check_close(part.values, part.positions[:, 2] - 30, 1e-4)

    def test_a_label_has_its_own_value_all_over_its_surface(self):
        self.save("in.npy", (depth_in_ball(20, 7) > 0).astype("u1") * 5)
        self.report("mesh in.npy --label 5 --color-by in.npy -o a.ply")
        self.check_close(self.only_part("a.ply").values, 5, 0)

    def test_an_rgb_volume_gives_its_own_colours_and_other_channels_need_a_choice(self):
        self.save_nrrd("rgb.nrrd", np.full((2, 2, 2, 3), [200, 30, 90], "u1"), steps=99 * np.eye(3))
        self.report("mesh ball.nrrd --level 0 --color-by rgb.nrrd -o a.ply")
        self.check_close(self.only_part("a.ply").colors - [200, 30, 90], 0, 0)
        self.save_nrrd("flow.nrrd", np.full((2, 2, 2, 3), [1, -2, 3], "f4"), steps=99 * np.eye(3))
        self.check_fails("mesh ball.nrrd --level 0 --color-by flow.nrrd -o a.ply",
                         "--color-channel")
        self.report("mesh ball.nrrd --level 0 --color-by flow.nrrd --color-channel 1 -o a.ply")
        self.check_close(self.only_part("a.ply").values, -2, 1e-6)

    def test_a_field_has_its_own_colours(self):
        self.save("in.glsl", BALL + "\nuniform float tint;\n"
                  "vec3 color(vec3 p) { return vec3(0.5 + p.xy, tint); }")
        for backend in ("opengl", "vulkan"):
            self.report("mesh in.glsl --resolution 24 --color-by field --set tint=0.2 --smooth 2 "
                        f"--backend {backend} -o a.ply")
            part = self.only_part("a.ply")
            wanted = np.clip(part.positions * [1, 1, 0] + [0.5, 0.5, 0.2], 0, 1)
            self.check_close(part.colors, 255 * wanted, 0.51)
        self.save("plain.glsl", BALL)
        self.check_fails("mesh plain.glsl --color-by field -o a.ply", "vec3 color(vec3 p)")
        self.check_fails("mesh ball.nrrd --color-by field -o a.ply", "GLSL")
