"""Every option of its own that the isomarch-viewer whose path is the argument has."""
import struct
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

VIEWER = sys.argv.pop(1)


class Viewer(unittest.TestCase):
    def test_version(self):
        self.assertRegex(subprocess.check_output([VIEWER, "--version"], text=True),
                         r"^isomarch-viewer \d+\.\d+\.\d+")

    def test_screenshots(self):
        with tempfile.TemporaryDirectory() as folder:
            field = Path(folder, "ball.glsl")
            field.write_text("float map(vec3 p) { return length(p) - 0.5; }")
            explore = [field, *"--level 0.1 --cap --compare --memory-limit 64 --resolution 8".split()]
            for number, arguments in enumerate((explore, ["--sculpt"])):
                picture = Path(folder, f"{number}.png")
                subprocess.run([VIEWER, *arguments, "--size", "480,360", "--ui-scale", "1",
                                "--screenshot", picture], check=True)
                self.assertEqual(struct.unpack(">II", picture.read_bytes()[16:24]), (480, 360))


unittest.main()
