import numpy as np

from meshes import READERS, read_parts
from program import ProgramTest, depth_in_ball

ODD_NAME = 'côte <b>&"x" \\ #1 ../end_header'


def blocks():
    """Labels 1, 2 and 7 side by side, of 4, 5 and 6 slices of 6 x 8."""
    labels = np.zeros((17, 8, 10), "u1")
    labels[1:16, 1:7, 1:9] = np.repeat([1, 2, 7], [4, 5, 6])[:, None, None]
    return labels


class Parts(ProgramTest):
    def test_every_format_holds_named_and_coloured_parts(self):
        self.save("in.npy", blocks())
        self.save("names.txt", f"1 liver 200 100 0 255\n7 {ODD_NAME}\n9 absent\n")
        mended = {"obj": 'côte_<b>&"x"____1_../end_header',
                  "ply": 'c??te <b>&"x" \\ #1 ../end-header'}
        for ending in READERS:
            with self.subTest(ending):
                report = self.report(
                    f"mesh in.npy --label all --combine --names names.txt --smooth 3 -o a.{ending}")
                listed = report["labels"]
                self.assertEqual([(part["label"], part["name"]) for part in listed],
                                 [(1, "liver"), (2, "label 2"), (7, ODD_NAME)])
                self.assertEqual(listed[0]["color"], [200, 100, 0])
                parts = read_parts(self.folder / f"a.{ending}")
                self.assertEqual([parts[0].name, parts[2].name],
                                 ["liver", mended.get(ending, ODD_NAME)])
                for part, told, slices in zip(parts, listed, (4, 5, 6)):
                    self.check_close(part.volume(), 48 * slices, 0.48 * slices)
                    self.check_close(part.volume(), told["volume"], 0.01)
                    self.check_close(part.colors - told["color"], 0, 0)
                first, second = ({*map(tuple, part.positions)} for part in parts[:2])
                self.assertEqual(len(first & second), 7 * 9)

    def test_a_list_picks_parts_and_the_centre_is_theirs(self):
        self.save("in.npy", blocks())
        report = self.report("mesh in.npy --label 2-9 --combine --center -o a.ply")
        self.assertEqual([part["label"] for part in report["labels"]], [2, 7])
        self.assertEqual(report["bounds"], [[-4, -3, -5.5], [4, 3, 5.5]])
        self.report("mesh in.npy --label 1,3 --combine -o a.glb", "has no label 3")
        self.report("mesh in.npy --label 3 --combine -o a.glb", "no such label")
        self.check_fails("mesh in.npy --label all --combine --blur 1 -o a.ply", "--smooth")

    def test_neighbours_get_colours_that_are_told_apart(self):
        labels = np.arange(1, 126, dtype="u1").reshape(5, 5, 5)
        self.save("in.npy", np.kron(np.random.default_rng(1).permutation(labels.ravel())
                                    .reshape(5, 5, 5), np.ones((3, 3, 3), "u1")))
        listed = self.report("mesh in.npy --label all --combine -o a.ply")["labels"]
        colors = np.zeros((5, 5, 5, 3))
        for part in listed:
            colors[tuple(int(low + 1) // 3 for low in part["bounds"][0])] = part["color"]
        self.assertEqual(len({tuple(part["color"]) for part in listed}), 125)
        for axis in range(3):
            self.assertGreater(np.linalg.norm(np.diff(colors, axis=axis), axis=-1).min(), 80)

    def test_segments_in_layers_are_whole_parts(self):
        layers = np.zeros((6, 6, 6, 2), "u1")
        layers[1:5, 1:5, 1:5, 0] = layers[2:4, 2:4, 2:6, 1] = 1
        keys = "".join(f"Segment{i}_Name:={name}\nSegment{i}_Layer:={i}\nSegment{i}_LabelValue:=1\n"
                       for i, name in enumerate(["liver", "tumour"]))
        self.save_nrrd("in.seg.nrrd", layers, more=keys)
        listed = self.report("mesh in.seg.nrrd --label all --combine -o a.ply")["labels"]
        self.assertEqual([(part["name"], round(part["volume"])) for part in listed],
                         [("liver", 64), ("tumour", 16)])

    def test_names_go_into_the_files_of_labels_as_plain_letters(self):
        self.save("in.npy", blocks())
        self.save("names.txt", "1 liver\n7 ../a b\n")
        self.report("mesh in.npy --label all --names names.txt -o a.stl")
        self.assertEqual({name for name in self.files() if name.endswith(".stl")},
                         {"a_1_liver.stl", "a_2.stl", "a_7____a_b.stl"})

    def test_levels_are_parts_whether_or_not_they_are_streamed(self):
        self.save("in.npy", depth_in_ball(80, 36, (39, 40, 41)))
        arguments = "mesh in.npy --levels 0,26 --center --device gpu -o"
        report = self.report(f"{arguments} a.glb")
        self.assertEqual([(part["name"], part["level"]) for part in report["labels"]],
                         [("level 0", 0), ("level 26", 26)])
        streamed = self.report(f"{arguments} b.glb --memory-limit 2")
        self.assertNotIn("genus", streamed["labels"][0])
        for name in ("a.glb", "b.glb"):
            for part, radius in zip(read_parts(self.folder / name), (36, 10)):
                self.check_close(np.linalg.norm(part.positions, axis=1), radius, 0.05)
                self.check_close(part.volume() / radius ** 3, 4.19, 0.05)

    def test_a_level_may_be_in_deviations_or_a_percentile(self):
        samples = depth_in_ball(20, 8)
        self.save("in.npy", samples)
        info = self.report("info in.npy")
        self.check_close([info["mean"], info["deviation"]], [samples.mean(), samples.std()], 1e-5)
        for word, level in (("1.5sigma", samples.mean() + 1.5 * samples.std()),
                            ("95%", np.percentile(samples, 95))):
            report = self.report(f"mesh in.npy --level {word} -o a.ply")
            self.check_close(report["level"], level, 1e-5)
        self.check_fails("mesh in.npy --level 101% -o a.ply", "percentile", 2)
        self.check_fails("mesh in.npy --levels 1,x -o a.ply", "3sigma", 2)

    def test_signed_gives_both_lobes_facing_out(self):
        z, y, x = np.indices((30, 30, 30)) - 14.5
        self.save("in.npy", (x * np.exp(-(x * x + y * y + z * z) / 30)).astype("f4"))
        listed = self.report("mesh in.npy --signed --level 0.5 -o a.ply")["labels"]
        self.assertEqual([part["level"] for part in listed], [0.5, -0.5])
        above, below = read_parts(self.folder / "a.ply")
        self.assertTrue(above.positions[:, 0].min() > 14.5 > below.positions[:, 0].max())
        self.assertGreater(below.volume(), 100)
        self.check_close(above.volume(), below.volume(), 0.1)
