"""The options and JSON keys that 1.1 adds to the isomarch program whose path is the argument."""
import json
import os
import subprocess
import sys
import unittest
from pathlib import Path

import numpy as np

from inputs import HALVES, WithInputs

ISOMARCH = os.path.abspath(sys.argv.pop(1))
MESH = "mesh block.npy -o out.ply --level 0.5 "


class Commands(WithInputs):
    def output(self, arguments, status=0):
        done = subprocess.run([ISOMARCH, *arguments.split()], text=True, capture_output=True)
        self.assertEqual(done.returncode, status, f"{arguments}: {done.stderr}")
        return done.stdout

    def check(self, arguments, status=0, **expected):
        report = json.loads(self.output(arguments + " --json", status))
        self.assertEqual({key: report[key] for key in expected}, expected)
        return report

    def test_generate(self):
        for kind in ("man", "bash", "zsh", "fish"):
            self.assertTrue(self.output(f"--generate {kind}"))

    def test_devices(self):
        devices = self.check("devices")["devices"]
        for backend, device in {each["backend"]: each for each in reversed(devices)}.items():
            self.assertIsInstance(device["version"], str)
            self.assertIsInstance(device["software"], bool)
            choice = f"--backend {backend} --gpu {device['gpu']}"
            self.check(MESH + choice, backend=backend, device=device["name"], triangles=764)
        first = devices[0]
        bench = self.check(f"bench block.npy --level 0.5 --runs 1 --backend {first['backend']} "
                           f"--gpu {first['gpu']} --axes xyz --flip x", backend=first["backend"])
        self.assertIn(first["backend"] + "_version", bench)
        report = self.check(MESH + "--device cpu --backend auto", backend="cpu", space="")
        self.assertIsInstance(report["stages"], dict)

    def test_check(self):
        self.output(MESH)
        report = self.check("check out.ply", triangles=764, closed=True, manifold=True,
                            oriented=True, components=1, genus=0, self_intersections=0,
                            degenerate_triangles=0)
        self.near(report["volume"], 500.7, 0.5)
        Path("open.obj").write_text("v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n")
        self.check("check open.obj", 1, closed=False, volume=None)
        self.output("check", 2)

    def test_formats(self):
        for ending in ("3mf", "gii", "vtp", "stl", "ply", "glb"):
            self.check(f"mesh block.npy --level 0.5 -o out.{ending}", triangles=764)
            self.assertGreater(Path(f"out.{ending}").stat().st_size, 0)
        for ending in ("stl", "ply", "glb"):
            report = self.check(f"mesh out.{ending} --resolution 12 -o again.obj", closed=True)
            self.assertLess(report["sampled_bounds"][0][0], 1.5)

    def test_missing_samples(self):
        self.check(MESH + "--mask lower.npy", closed=False)
        np.save("holed.npy", np.float32([0, 1, np.nan])[HALVES])
        self.check("mesh holed.npy -o out.ply --level 0.5 --missing skip", closed=False)
        self.check("mesh holed.npy -o out.ply --level 0.5 --missing outside", closed=True)

    def test_printing(self):
        report = self.check(MESH + "--tolerance 0.1 --min-wall 9", closed=True)
        self.assertLess(report["deviation"], 0.11)
        self.assertGreater(report["thin_fraction"], 0.5)
        self.near(report["thin_area"], report["thin_fraction"] * report["area"], 1)
        self.check(MESH + "--hollow 2", components=2)
        self.check(MESH + "--hollow 2 --drain 5.5,5.5,0,2.5", components=1, closed=True)

    def test_frames_and_units(self):
        liver = "mesh liver.seg.nrrd -o out.obj "
        self.check(liver + "--label 1 --space lps", space="LPS", name="liver", color=[255, 0, 0])
        report = self.check(liver + "--space ras --units cm --up z", space="RAS", units="cm")
        self.near(report["bounds"][0], [-0.95, -0.95, 0.15])
        for units in ("mm", "m", "um", "in"):
            self.check(liver + f"--units {units}", units=units)
        self.near(self.check(liver + "--up y")["bounds"][0], [1.5, 1.5, -9.5])
        self.check(liver + "--for gltf", units="m")
        self.check(liver + "--for print", units="mm")

    def test_labels(self):
        halves = "mesh halves.npy -o out.glb "
        self.check(halves + "--label 1,2,10-15", label="1,2,10-15", triangles=764)
        self.check(halves + "--label nonzero", label="nonzero", triangles=764)
        parts = self.check(halves + "--label all --combine --names names.txt")["labels"]
        self.assertEqual([(each["label"], each["name"], each["color"]) for each in parts],
                         [(1, "left", [255, 0, 0]), (2, "right", [0, 0, 255])])
        self.near([each["volume"] for each in parts], 256, 3)
        self.output(halves + "--label all --names names.txt")
        self.assertTrue(Path("out_1_left.glb").exists())

    def test_levels(self):
        parts = self.check("mesh halves.npy -o out.ply --levels 0.5,1.5")["labels"]
        self.assertEqual([(each["label"], each["level"]) for each in parts], [(1, 0.5), (2, 1.5)])
        parts = self.check("mesh signs.npy -o out.ply --signed --level 0.5")["labels"]
        self.assertEqual(sorted(each["level"] for each in parts), [-0.5, 0.5])
        self.near(self.check("mesh halves.npy -o out.ply --level 1sigma")["level"],
                  HALVES.mean() + HALVES.std())
        self.check("mesh halves.npy -o out.ply --level 80%", level=1)

    def test_colors(self):
        for name in ("viridis", "coolwarm", "diverging", "grey", "gray"):
            self.check(MESH + f"--color-by signs.npy --colormap {name} --color-range -5,5 "
                       "--color-sampling linear", color_range=[-5, 5], uncolored_vertices=0)
        self.check(MESH + "--color-by slices --color-series 1 --color-frame 0 --color-channel 0 "
                   "--color-sampling nearest", uncolored_vertices=0)

    def test_fields(self):
        report = self.check("mesh box.glsl -o out.ply --entry box --set side=1 --resolution 12 "
                            "--bounds auto --lipschitz 1 --sharp --color-by field", closed=True)
        self.near(report["volume"], 8, 0.1)
        self.assertTrue(1 <= report["sampled_bounds"][1][0] < 2)

    def test_axes(self):
        half = "mesh halves.npy -o out.obj --label 2 "
        self.near(self.check(half + "--axes zyx")["bounds"][0], [1.5, 1.5, 5.5])
        self.near(self.check(half + "--axes xyz")["bounds"][0], [5.5, 1.5, 1.5])
        self.near(self.check(half + "--flip x,y,z")["bounds"][1], [9.5, 9.5, 5.5])

    def test_info(self):
        report = self.check("info halves.npy --memory-limit 16", holds_labels=False, space="")
        self.near([report["mean"], report["deviation"]], [HALVES.mean(), HALVES.std()])
        self.assertIsInstance(report["warnings"], list)
        report = self.check("info liver.seg.nrrd", holds_labels=True, space="LPS")
        for each in (report["segments"][0], report["labels"][1]):
            self.assertEqual([each[key] for key in ("label", "name", "color")],
                             [1, "liver", [255, 0, 0]])
        series = self.check("info slices")["series"][1]
        self.assertEqual([series[key] for key in ("index", "number", "modality", "size")],
                         [1, 1, "", [12] * 3])
        self.assertIsInstance(series["description"], str)


unittest.main()
