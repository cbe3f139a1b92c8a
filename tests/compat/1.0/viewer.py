"""Every option of the isomarch-viewer whose path is the argument."""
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

    def test_exit_status(self):
        for arguments, status in (("--help", 0), ("absent.npy --screenshot out.png", 1),
                                  ("--level", 2)):
            done = subprocess.run([VIEWER, *arguments.split()], capture_output=True)
            self.assertEqual(done.returncode, status)

    def test_screenshots(self):
        with tempfile.TemporaryDirectory() as folder:
            field = Path(folder, "ball.glsl")
            field.write_text("uniform float r; float ball(vec3 p) { return length(p) - r; }")
            sampling = "--resolution 8 --bounds -2,-2,-2,2,2,2 --entry ball --set r=1"
            bare = Path(folder, "bare")
            bare.write_bytes(bytes(range(17)))
            reading = ("--raw-size 2,2,2 --raw-type uint16 --raw-endian big --raw-offset 1 "
                       "--series 0 --frame 0 --channel 0 --spacing 1,1,2 --memory-limit 64")
            runs = ([field, "--level", "0.1", "--cap", "--compare", *sampling.split()],
                    [bare, *reading.split()], ["--sculpt"])
            for number, arguments in enumerate(runs):
                picture = Path(folder, f"{number}.png")
                subprocess.run([VIEWER, *arguments, "--size", "480,360", "--ui-scale", "1",
                                "--screenshot", picture], check=True)
                self.assertEqual(struct.unpack(">II", picture.read_bytes()[16:24]), (480, 360))


unittest.main()
