"""Runs the programs for Windows, on files whose names fit no code page."""
import json
import math
import os
import struct
import subprocess
import tempfile
import unittest
import zipfile
from pathlib import Path

PROGRAMS = Path(os.environ["ISOMARCH_PROGRAMS"])
EMULATOR = os.environ["ISOMARCH_EMULATOR"].split()
NAME = "é я 頭 🧠"
BALL_VOLUME = 4 / 3 * math.pi * 8 ** 3


class ProgramsTest(unittest.TestCase):
    def setUp(self):
        scratch = tempfile.TemporaryDirectory(prefix=NAME)
        self.addCleanup(scratch.cleanup)
        self.folder = Path(scratch.name)
        steps = range(-10, 11)
        depths = [8 - math.hypot(x, y, z) for z in steps for y in steps for x in steps]
        self.write(".raw", struct.pack(f"<{len(depths)}f", *depths))
        self.write(".mhd", "NDims = 3\r\nDimSize = 21 21 21\r\nElementType = MET_FLOAT\r\n"
                           f"ElementDataFile = {NAME}.raw\r\n".encode())
        self.write(".glsl", b"// bounds: -10 -10 -10 10 10 10\r\n"
                            b"float map(vec3 p) { return length(p) - 8.0; }\r\n")

    def write(self, ending, content):
        (self.folder / (NAME + ending)).write_bytes(content)

    def run_program(self, program, *arguments, status=0):
        result = subprocess.run([*EMULATOR, PROGRAMS / f"{program}.exe", *arguments],
                                cwd=self.folder, capture_output=True, encoding="utf-8", timeout=300)
        self.assertEqual(result.returncode, status, result.stderr)
        return result

    def report(self, *arguments):
        return json.loads(self.run_program("isomarch", *arguments, "--json").stdout)

    def check_ball(self, output):
        # From the root of the drive, which must not be taken for an option.
        found = self.report("check", os.path.splitdrive((self.folder / output).as_posix())[1])
        self.assertTrue(found["closed"])
        self.assertAlmostEqual(found["volume"] / BALL_VOLUME, 1, delta=0.02)

    def test_a_scan_becomes_each_kind_of_file(self):
        for ending in ".obj", ".stl", ".ply", ".glb", ".3mf":
            self.write(ending, b"what is replaced")
            report = self.report("mesh", f"{NAME}.mhd", "--level", "0", "-o", NAME + ending)
            self.assertEqual(report["output"], NAME + ending)
            if ending != ".3mf":
                self.check_ball(NAME + ending)
        with zipfile.ZipFile(self.folder / f"{NAME}.3mf") as archive:
            self.assertIn(NAME, archive.read("3D/3dmodel.model").decode())
        self.assertEqual(list(self.folder.glob(".*")), [])

    def test_a_field_is_meshed_in_tiles_on_each_back_end(self):
        for backend in "opengl", "vulkan":
            report = self.report("mesh", f"{NAME}.glsl", "--resolution", "96",
                                 "--memory-limit", "2", "--backend", backend, "-o", "ball.ply")
            self.assertEqual(report["backend"], backend)
            self.check_ball("ball.ply")

    def test_a_failure_names_its_file_and_loses_nothing(self):
        self.write(".raw", b"short")
        self.write(".stl", b"what stays")
        before = sorted(self.folder.iterdir())
        said = self.run_program("isomarch", "mesh", f"{NAME}.mhd", "-o", f"{NAME}.stl", status=1)
        self.assertIn(f"{NAME}.raw", said.stderr)
        self.assertEqual((self.folder / f"{NAME}.stl").read_bytes(), b"what stays")
        self.assertEqual(sorted(self.folder.iterdir()), before)

    @unittest.skipUnless((PROGRAMS / "isomarch-viewer.exe").exists(), "the viewer is not built")
    def test_the_viewer_saves_a_picture(self):
        self.run_program("isomarch-viewer", f"{NAME}.mhd", "--compare", "--size", "640,480",
                         "--screenshot", f"{NAME}.png")
        png = (self.folder / f"{NAME}.png").read_bytes()
        self.assertEqual(struct.unpack(">II", png[16:24]), (640, 480))
