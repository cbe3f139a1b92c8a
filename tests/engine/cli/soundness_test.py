"""That no surface crosses itself, and `isomarch check`, both held against TetGen."""
import json
import re
import subprocess

import numpy as np
from meshes import read_parts
from program import ProgramTest, depth_in_ball


def tetrahedron(corner, size=1, first=1):
    points = np.add(corner, size * np.vstack([np.zeros(3), np.eye(3)]))
    faces = first + np.array([[0, 2, 1], [0, 1, 3], [0, 3, 2], [1, 2, 3]])
    return "".join(f"{key} {a} {b} {c}\n"
                   for key, rows in (("v", points), ("f", faces)) for a, b, c in rows)


class Soundness(ProgramTest):
    def crossings_by_tetgen(self, name):
        parts = read_parts(self.folder / name)
        corners = np.concatenate([part.positions[part.triangles] for part in parts])
        points, numbers = np.unique(corners.reshape(-1, 3), axis=0, return_inverse=True)
        triangles = np.unique(np.sort(numbers.reshape(-1, 3)), axis=0)
        rows = [f"OFF\n{len(points)} {len(triangles)} 0"]
        rows += [f"{x:.17g} {y:.17g} {z:.17g}" for x, y, z in points]
        rows += [f"3 {a} {b} {c}" for a, b, c in triangles]
        self.save("mesh.off", "\n".join(rows) + "\n")
        said = subprocess.run(["tetgen", "-dNEF", "mesh.off"], cwd=self.folder, text=True,
                              check=True, capture_output=True).stdout
        if "No faces are intersecting" in said:
            return 0
        return int(re.search(r"Found (\d+) pairs", said)[1])

    def check(self, name, status=0):
        return json.loads(self.output_of(f"check {name} --json", status)[0])

    def test_no_finishing_makes_noise_or_a_thin_double_wall_cross(self):
        self.save("noise.npy", np.random.default_rng(1).normal(size=(12, 12, 12)).astype("f4"))
        self.save("walls.npy", 0.6 - abs(abs(depth_in_ball(22, 7)) - 1))
        for name in ("noise", "walls"):
            for steps in ("", "--smooth 30", "--smooth 30 --simplify 0.05", "--tolerance 0.5"):
                with self.subTest(name=name, steps=steps):
                    self.output_of(f"mesh {name}.npy --level 0 --cap {steps} -o out.ply")
                    self.assertEqual(self.crossings_by_tetgen("out.ply"), 0)
                    self.assertEqual(self.check("out.ply")["self_intersections"], 0)

    def test_combined_parts_do_not_cross(self):
        self.save("labels.npy", np.random.default_rng(2).integers(4, size=(7, 7, 7), dtype="u1"))
        self.output_of("mesh labels.npy --combine --smooth 30 --simplify 0.3 -o out.glb")
        self.assertEqual(self.crossings_by_tetgen("out.glb"), 0)
        self.assertTrue(self.check("out.glb")["manifold"])

    def test_check_counts_the_crossings_that_tetgen_finds(self):
        random = np.random.default_rng(3)
        heap = (tetrahedron(random.random(3), 0.3 + random.random(), 1 + 4 * i) for i in range(12))
        self.save("heap.obj", "".join(heap))
        report = self.check("heap.obj", 1)
        self.assertGreater(report["self_intersections"], 0)
        self.assertEqual(report["self_intersections"], self.crossings_by_tetgen("heap.obj"))

    def test_check_agrees_with_the_export_in_each_format(self):
        z, y, x = np.indices((12, 24, 24)) - np.reshape([5.5, 11.5, 11.5], (3, 1, 1, 1))
        self.save("ring.npy", 3 - np.hypot(np.hypot(x, y) - 7, z))
        for ending in ("obj", "stl", "ply", "glb"):
            written = json.loads(self.output_of(f"mesh ring.npy --level 0 -o a.{ending} --json")[0])
            report = self.check(f"a.{ending}")
            self.check_close(report.pop("volume"), written["volume"], 0.01)
            self.assertEqual(report, {
                "triangles": written["triangles"], "closed": True, "manifold": True,
                "oriented": True, "components": 1, "genus": 1, "self_intersections": 0,
                "degenerate_triangles": 0})

    def test_check_fails_on_a_defect_or_a_file_that_is_no_mesh(self):
        self.save("open.obj", tetrahedron((0, 0, 0)).rsplit("f", 1)[0])
        report = self.check("open.obj", 1)
        self.assertEqual((report["closed"], report["volume"]), (False, None))
        self.assertIn("not sound", self.output_of("check open.obj", 1)[0])
        self.check_fails("check gone.stl", "gone.stl")
        self.check_fails("check scan.nii", ".stl")
