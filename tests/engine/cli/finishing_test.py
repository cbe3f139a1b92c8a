"""Sharp edges, tolerances and the steps for printing."""
import gzip
import json
import struct

import numpy as np
from meshes import read_parts
from program import BALL, ProgramTest, depth_in_ball

TURNED_BOX = """
float map(vec3 p) {
    p.xy *= mat2(0.8, 0.6, -0.6, 0.8);
    p.yz *= mat2(0.96, 0.28, -0.28, 0.96);
    vec3 q = abs(p) - vec3(0.6, 0.4, 0.2);
    return length(max(q, 0.0)) + min(max(q.x, max(q.y, q.z)), 0.0);
}"""
BOX_VOLUME = 8 * 0.6 * 0.4 * 0.2


def ball_volume(radius):
    return 4 / 3 * np.pi * radius ** 3


class Finishing(ProgramTest):
    def test_a_box_comes_down_to_a_few_triangles_from_a_field_and_then_a_model(self):
        self.save("box.glsl", TURNED_BOX)
        for job in ("box.glsl -o box.stl", "box.stl -o again.ply"):
            report = self.report(f"mesh {job} --resolution 40 --sharp --tolerance 0.0025")
            self.assertLess(report["triangles"], 100)
            self.check_close(report["volume"], BOX_VOLUME, BOX_VOLUME / 1000)
            self.assertLessEqual(report["deviation"], 0.0025)
        self.output_of("check again.ply")

    def test_creases_have_their_own_normals_and_the_surface_stays_welded(self):
        self.save("box.glsl", TURNED_BOX)
        job = "mesh box.glsl --resolution 24 --sharp --up z"
        report = self.report(f"{job} -o a.obj")
        rows = [line.split() for line in (self.folder / "a.obj").read_text().splitlines()]
        positions, normals = (np.array([row[1:] for row in rows if row[0] == key], "f8")
                              for key in ("v", "vn"))
        corners = np.array([[word.split("//") for word in row[1:]]
                            for row in rows if row[0] == "f"], int) - 1
        self.assertEqual(len(positions), report["vertices"])
        a, b, c = positions[corners[..., 0]].transpose(1, 0, 2)
        planes = np.cross(b - a, c - a)
        planes /= np.linalg.norm(planes, axis=1, keepdims=True)
        self.assertGreater(np.einsum("tk,tck->tc", planes, normals[corners[..., 1]]).min(), 0.9)

        self.output_of(f"{job} -o a.glb")
        data = (self.folder / "a.glb").read_bytes()
        root = json.loads(data[20:20 + struct.unpack_from("<I", data, 12)[0]])
        normal = root["meshes"][0]["primitives"][0]["attributes"]["NORMAL"]
        self.assertEqual(root["accessors"][normal]["count"], len(normals))
        self.output_of("check a.glb")
        self.report(f"{job} -o a.ply")
        self.assertEqual(len(read_parts(self.folder / "a.ply")[0].positions), len(positions))

    def test_sharp_edges_are_the_same_in_tiles(self):
        self.save("box.glsl", TURNED_BOX)
        for name, limit in (("whole", 2048), ("tiles", 1)):
            self.report(f"mesh box.glsl --resolution 70 --sharp --memory-limit {limit} "
                        f"-o {name}.stl")
        self.assertTrue(self.files()["whole.stl"] == self.files()["tiles.stl"])

    def test_steps_that_cannot_work_are_refused_with_the_reason(self):
        self.save("in.npy", depth_in_ball(12, 4))
        self.save("in.glsl", BALL)
        self.check_fails("mesh in.npy --sharp -o a.stl", "scan")
        self.check_fails("mesh in.glsl --sharp --blur 1 -o a.stl", "blurred")
        self.check_fails("mesh in.npy --smooth 20000 -o a.stl", "10000")
        self.check_fails("mesh in.npy --drain 0,0,0,1 -o a.stl", "--hollow", 2)
        self.check_fails("mesh in.npy --hollow 1 --drain 0,0,1 -o a.stl", "4 numbers", 2)
        self.check_fails("mesh in.npy --level 0 --hollow 0.001 -o a.stl", "thicker")
        self.save("in.npy", np.ones((3, 3, 3), "u1"))
        self.check_fails("mesh in.npy --combine --hollow 1 -o a.3mf", "--hollow")

    def test_hollowing_leaves_a_wall_and_each_drain_opens_it(self):
        self.save("in.npy", depth_in_ball(30, 12))
        job = "mesh in.npy --level 0 --hollow 3 -o a.stl"
        wall = ball_volume(12) - ball_volume(9)
        for drains, shape in enumerate([(2, 0), (1, 0), (1, 1)]):
            report = self.report(job + "".join([" --drain 14.5,14.5,-9,4",
                                                " --drain 26,14.5,14.5,4"][:drains]))
            self.assertEqual((report["components"], report["genus"]), shape)
            self.check_close(report["volume"], wall - drains * 3 * np.pi * 4, wall / 100)
            self.output_of("check a.stl")
        self.report("mesh in.npy --level 0 --hollow 13 -o a.stl", "stays solid")

    def test_thin_walls_are_reported(self):
        self.save("in.npy", 1 - abs(depth_in_ball(24, 8)))
        job = "mesh in.npy --level 0 --scale 2 --memory-limit 1 -o a.stl --min-wall"
        self.assertEqual(self.report(f"{job} 1.5")["thin_area"], 0)
        report = self.report(f"{job} 2.5", "thinner than 2.5")
        self.check_close(report["thin_fraction"], 1, 0.01)
        self.check_close(report["thin_area"] / report["area"], 1, 0.01)

    def test_a_tolerance_holds_across_the_tiles_of_a_compressed_scan(self):
        header = ("NRRD0004\ntype: float\ndimension: 3\nsizes: 70 70 70\nendian: little\n"
                  "encoding: gzip\n\n")
        (self.folder / "in.nrrd").write_bytes(
            header.encode() + gzip.compress(depth_in_ball(70, 30).tobytes(), 1))
        report = self.report("mesh in.nrrd --level 0 --tolerance 0.3 --memory-limit 2 -o a.ply")
        self.assertLess(report["triangles"], 1500)
        self.assertLessEqual(report["deviation"], 0.3)
        self.output_of("check a.ply")
        part, = read_parts(self.folder / "a.ply")
        points = np.vstack([part.positions, part.positions[part.triangles].mean(1)])
        self.check_close(np.linalg.norm(points - 34.5, axis=1), 30, report["deviation"] + 0.02)
