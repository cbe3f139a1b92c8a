"""Every option and JSON key of the isomarch program whose path is the argument."""
import json
import os
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

import numpy as np

ISOMARCH = os.path.abspath(sys.argv.pop(1))
FIELD = "uniform float radius = 0.1;\nfloat ball(vec3 p) { return length(p) - radius; }"


class Commands(unittest.TestCase):
    def setUp(self):
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        self.folder = Path(scratch.name)
        self.block = np.pad(np.ones((8, 8, 8), "u1"), 2)
        np.save(self.folder / "block.npy", self.block)
        (self.folder / "ball.glsl").write_text(FIELD)

    def output(self, arguments, status=0):
        done = subprocess.run([ISOMARCH, *arguments.split()], cwd=self.folder, text=True,
                              capture_output=True)
        self.assertEqual(done.returncode, status, f"{arguments}: {done.stderr}")
        return done.stdout

    def check(self, arguments, **expected):
        report = json.loads(self.output(arguments + " --json"))
        self.assertEqual({key: report[key] for key in expected}, expected)
        return report

    def test_exit_status(self):
        self.assertRegex(self.output("--version"), r"^isomarch \d+\.\d+\.\d+")
        self.output("--help")
        self.output("mesh block.npy", 2)
        self.output("mesh absent.npy -o out.obj", 1)

    def test_mesh_report(self):
        report = self.check("mesh block.npy --output out.ply --level 0.5 --device cpu",
                            output="out.ply", vertices=384, triangles=764, closed=True, units="",
                            bounds=[[1.5] * 3, [9.5] * 3], level=0.5, device="cpu")
        self.assertIsInstance(report["warnings"], list)
        self.assertAlmostEqual(report["area"], 355.129, 2)
        self.assertAlmostEqual(report["volume"], 500.667, 2)
        self.assertGreater(report["seconds"], 0)

    def test_resources(self):
        for options in ("--device auto --memory-limit 16", "--device gpu --method scan",
                        "--method scan-cell", "--method atomic", "--method atomic-grouped"):
            self.check(f"mesh block.npy -o out.stl --level 0.5 {options}", triangles=764)

    def test_steps(self):
        mesh = "mesh block.npy -o out.glb --level 0.5 "
        self.check(mesh + "--crop 0,0,0,6,12,12 --inside above", closed=False, volume=None)
        self.check(mesh + "--inside below --cap --min-size 1", components=2, genus=0)
        self.check(mesh + "--inside below --cap --fill-cavities", components=1)
        self.check(mesh + "--center --scale 2", bounds=[[-8] * 3, [8] * 3])
        report = self.check(mesh + "--blur 1 --largest --smooth 3 --simplify 0.5", closed=True)
        self.assertLessEqual(report["triangles"], 382)

    def test_labels(self):
        self.check("mesh block.npy -o out.obj --label 1", label=1, triangles=764)
        totals = self.check("mesh block.npy -o part.obj --label all", triangles=764, closed=True)
        (part,) = totals["labels"]
        for key in ("vertices", "closed", "area", "volume", "bounds", "components", "genus"):
            self.assertEqual(part[key], totals[key])
        self.assertEqual((part["label"], part["output"], part["triangles"]), (1, "part_1.obj", 764))

    def test_info(self):
        report = self.check("info block.npy --spacing 1,1,2 --frame 0 --channel 0 --series 0",
                            size=[12] * 3, dtype="uint8", min=0, max=1, non_finite=0, units="",
                            index_to_world=np.diag([1, 1, 2, 1]).tolist(), spacing=[1, 1, 2],
                            bounds=[[-0.5, -0.5, -1], [11.5, 11.5, 23]])
        self.assertTrue(0 < report["level"] <= 1)
        self.assertEqual([(each["label"], each["samples"]) for each in report["labels"]],
                         [(0, 1216), (1, 512)])

    def test_raw(self):
        (self.folder / "bare").write_bytes(b"-" + self.block.astype(">u2").tobytes())
        raw = "info bare --raw-size 12,12,12 --raw-type uint16 --raw-offset 1 --raw-endian "
        self.check(raw + "big", max=1)
        self.check(raw + "little", max=256)

    def test_fields_and_models(self):
        field = "ball.glsl --resolution 4 --bounds -2,-2,-2,2,2,2 --entry ball --set radius=1"
        self.check(f"info {field}", entry="ball", uniforms={"radius": [1]})
        (self.folder / "wall.frag").write_text(
            "uniform vec2 at; uniform bool on; float map(vec3 p) { return on ? at.x : at.y; }")
        self.check("info wall.frag --resolution 2 --set at=3,4 --set on=true", max=3)
        self.check("info wall.frag --resolution 2 --set at=3,4 --set on=false", max=4)
        self.check(f"mesh {field} -o ball.obj", vertices=24)
        self.check("mesh ball.obj --resolution 16 -o again.obj", closed=True, level=0)

    def test_bench(self):
        gpu = self.check("bench block.npy --level 0.5 --runs 1 --device gpu", runs=1)
        self.assertLessEqual({"device", "opengl_version", "software", "read_gb_per_s"}, set(gpu))
        cpu = self.check("bench block.npy --level 0.5 --runs 1 --device cpu --threads 1",
                         device="cpu", threads=1)
        for (workload,) in (gpu["workloads"], cpu["workloads"]):
            found = [workload[key] for key in ("name", "size", "dtype", "vertices", "triangles")]
            self.assertEqual(found, ["block.npy", [12] * 3, "uint8", 384, 764])
            self.assertLessEqual({"median_ms", "lower_quartile_ms", "upper_quartile_ms"},
                                 set(workload["methods"]["scan"]))
        (workload,) = gpu["workloads"]
        self.assertLessEqual({"floor_ms", "relevel_ms"}, set(workload))
        for method in ("scan", "scan-cell", "atomic", "atomic-grouped"):
            self.assertLessEqual({"wall_ms", "passes_ms", "floor_ratio", "vertices", "mesh_bytes",
                                  "working_bytes", "working_bytes_per_sample"},
                                 set(workload["methods"][method]))
        chosen = self.check("bench --device cpu --runs 1 --only gyroid-64 --brain absent.nii.gz")
        self.assertEqual([each["name"] for each in chosen["workloads"]], ["gyroid-64"])


unittest.main()
