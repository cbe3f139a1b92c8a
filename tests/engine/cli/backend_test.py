"""Choosing a GPU and its back end."""
import json
import os
import subprocess
import unittest

from program import BALL, HIDING, ISOMARCH, WITHOUT_GPU, ProgramTest, depth_in_ball


@unittest.skipUnless(os.environ["ISOMARCH_WITH_VULKAN"] == "1", "the build has one back end")
class Backends(ProgramTest):
    def setUp(self):
        super().setUp()
        self.save("in.npy", depth_in_ball(40, 17.3))
        self.save("in.glsl", BALL)

    def test_both_write_the_same_file(self):
        for arguments in ("in.npy --level 0", "in.npy --level 0 --memory-limit 1",
                          "in.npy --level 9 --method scan-cell", "in.glsl --resolution 30"):
            for backend in HIDING:
                report = self.report(
                    f"mesh {arguments} --device gpu --backend {backend} -o {backend}.stl")
                self.assertEqual(report["backend"], backend)
            self.assertGreater(report["triangles"], 500)
            if arguments.startswith("in.npy"):
                self.assertTrue(self.files()["opengl.stl"] == self.files()["vulkan.stl"], arguments)
            self.check_close(self.corners_in("opengl.stl"), self.corners_in("vulkan.stl"), 1e-6)

    def test_the_cpu_is_a_backend_in_the_report(self):
        report = self.report("mesh in.npy --level 0 --device cpu -o out.stl")
        self.assertEqual(report["backend"], "cpu")

    def test_either_serves_where_the_other_is_missing(self):
        is_nvidia = "NVIDIA" in self.report("devices")["devices"][0]["name"]
        for missing, other, words in (("opengl", "vulkan", "OpenGL 4.5"),
                                      ("vulkan", "opengl", "Vulkan 1.2")):
            without = os.environ | HIDING[missing]
            job = "mesh in.glsl --resolution 16 -o out.stl"
            self.check_fails(f"{job} --backend {missing}", words, env=without)
            if is_nvidia and missing == "opengl":  # Its Vulkan cannot start without its EGL.
                continue
            self.assertEqual(self.report(job, env=without)["backend"], other)
            self.check_fails(f"{job} --backend {missing} --gpu 0", "--backend", env=without)

    def test_the_program_links_no_loader(self):
        libraries = subprocess.run(["ldd", ISOMARCH], capture_output=True, text=True).stdout
        self.assertIn("libc.so", libraries)
        self.assertNotIn("vulkan", libraries)

    def test_each_listed_device_can_be_picked(self):
        devices = self.report("devices")["devices"]
        self.assertEqual({device["backend"] for device in devices}, set(HIDING))
        table, _ = self.output_of("devices")
        for device in devices:
            self.assertIn(device["name"], table)
            report = self.report("mesh in.npy --level 0 --device gpu -o out.stl "
                                 "--gpu {gpu} --backend {backend}".format(**device))
            self.assertEqual((report["device"], report["backend"]),
                             (device["name"], device["backend"]))
        beyond = devices[-1]["gpu"] + 1
        self.check_fails(f"mesh in.npy --gpu {beyond} -o out.stl", f"--gpu is {beyond}")

    def test_no_device_is_an_empty_list(self):
        self.assertEqual(self.report("devices", env=WITHOUT_GPU), {"devices": []})

    def test_the_benchmark_runs_on_vulkan(self):
        out, _ = self.output_of("bench in.npy --level 0 --runs 1 --json --backend vulkan")
        report = json.loads(out)
        self.assertEqual(report["backend"], "vulkan")
        self.assertIn("write_vertices", report["workloads"][0]["methods"]["scan"]["passes_ms"])
        self.assertIn("atomic-per-subgroup", report["workloads"][0]["experiments"])
        self.check_fails("bench --only frame --backend vulkan", "--backend opengl")
