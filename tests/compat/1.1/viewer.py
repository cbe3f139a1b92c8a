"""The options that 1.1 adds to the isomarch-viewer whose path is the argument."""
import os
import struct
import subprocess
import sys
import unittest
from pathlib import Path

from inputs import WithInputs

VIEWER = os.path.abspath(sys.argv.pop(1))


class Viewer(WithInputs):
    def show(self, arguments):
        subprocess.run([VIEWER, *arguments.split(), "--size", "480,360", "--ui-scale", "1",
                        "--screenshot", "out.png"], check=True)
        self.assertEqual(struct.unpack(">II", Path("out.png").read_bytes()[16:24]), (480, 360))

    def test_generate(self):
        for kind in ("man", "bash", "zsh", "fish"):
            self.assertTrue(subprocess.check_output([VIEWER, "--generate", kind]))

    def test_labels(self):
        self.show("halves.npy --label all --combine --names names.txt --axes xyz --flip x")

    def test_levels_and_colors(self):
        self.show("halves.npy --levels 0.5,1.5 --color-by slices --color-series 1 --color-frame 0 "
                  "--color-channel 0 --colormap grey --color-range 0,255 --color-sampling linear")

    def test_signs_and_masks(self):
        self.show("signs.npy --signed --level 0.5 --mask lower.npy --missing skip")

    def test_fields(self):
        self.show("box.glsl --entry box --set side=1 --resolution 12 --bounds auto --lipschitz 1 "
                  "--sharp --min-wall 0.5")


unittest.main()
