"""What `isomarch info` says."""
import numpy as np

from program import BALL, WITHOUT_GPU, ProgramTest


class Info(ProgramTest):
    def test_a_volume_needs_no_opengl(self):
        samples = np.linspace(-1.5, 4, 24).reshape(2, 3, 4)
        samples[1, 1, 1] = np.nan
        self.save("in.npy", samples)
        info = self.report("info in.npy --spacing 1,2,3", env=WITHOUT_GPU)
        self.assertEqual([info[key] for key in ("size", "dtype", "min", "max", "non_finite")],
                         [[4, 3, 2], "float64", -1.5, 4, 1])
        self.assertEqual(info["index_to_world"], np.diag([1, 2, 3, 1]).tolist())
        self.assertNotIn("labels", info)
        self.assertIn("4 x 3 x 2 samples of float64", self.output_of("info in.npy")[0])

    def test_no_finite_value_gives_no_range(self):
        self.save("in.npy", np.full((2, 2, 2), np.nan))
        self.assertIsNone(self.report("info in.npy")["min"])

    def test_labels_are_listed(self):
        values = [-4, 0, 1, 2, 3, 7, 8, 10, 11, 12]
        self.save("in.npy", np.broadcast_to(np.array(values)[:, None, None], (10, 2, 3)))
        self.assertEqual(self.report("info in.npy")["labels"],
                         [{"label": value, "samples": 6} for value in values])
        self.assertIn(" -4, 0 to 3, 7, 8, 10 to 12\n", self.output_of("info in.npy")[0])

    def test_several_series_are_listed(self):
        for name, count in [("bone", 2), ("skin", 3)]:
            for z in range(count):
                self.save_png(f"{name}{z}.png", np.zeros((4, 5)))
        self.assertEqual(self.report("info .")["series"][1],
                         {"index": 1, "number": 1, "description": "from skin0.png",
                          "modality": "", "size": [5, 4, 3]})
        self.assertEqual(self.report("info . --series 1")["size"], [5, 4, 3])
        self.check_fails("info .", "--series")

    def test_a_field_has_its_grid_and_uniforms(self):
        self.save("in.glsl", "// bounds: 0 0 0 4 2 2\n" + BALL)
        info = self.report("info in.glsl --resolution 4 --set radius=2")
        self.assertEqual((info["size"], info["uniforms"]), ([4, 2, 2], {"radius": [2]}))
        self.assertEqual(info["entry"], "map")
        self.report("info in.glsl --resolution 4 --frame 1", "not a volume")
        self.check_close(info["min"], 0.75**0.5 - 2, 1e-6)
