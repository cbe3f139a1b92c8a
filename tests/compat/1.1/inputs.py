"""The files that the Python programs of this folder read."""
import contextlib
import os
import struct
import tempfile
import unittest
import zlib
from pathlib import Path

import numpy as np

# At 0.5 it reaches from 1.5 to 9.5, with 384 vertices and 764 triangles.
BLOCK = np.pad(np.ones((8, 8, 8), "u1"), 2)
# The block, with the label 2 in the upper half of its first axis.
HALVES = BLOCK * np.repeat(np.uint8([1, 2]), 6)[:, None, None]
BOX = """uniform float side = 0.1;
float box(vec3 p) { p = abs(p); return max(p.x, max(p.y, p.z)) - side; }
vec3 color(vec3 p) { return vec3(1.0, 0.5, 0.0); }"""
SEGMENTS = b"""NRRD0004
type: uint8
dimension: 3
space: left-posterior-superior
sizes: 12 12 12
space directions: (1,0,0) (0,1,0) (0,0,1)
space units: "mm" "mm" "mm"
space origin: (0,0,0)
encoding: raw
Segment0_Name:=liver
Segment0_LabelValue:=1
Segment0_Layer:=0
Segment0_Color:=1 0 0

"""


def png(value):
    """Of 12 by 12 grey pixels."""
    chunks = (b"IHDR" + struct.pack(">IIBBBBB", 12, 12, 8, 0, 0, 0, 0),
              b"IDAT" + zlib.compress(bytes([0] + [value] * 12) * 12), b"IEND")
    return b"\x89PNG\r\n\x1a\n" + b"".join(
        struct.pack(">I", len(chunk) - 4) + chunk + struct.pack(">I", zlib.crc32(chunk))
        for chunk in chunks)


class WithInputs(unittest.TestCase):
    """Runs each test in a folder of its own."""

    def setUp(self):
        stack = contextlib.ExitStack()
        self.addCleanup(stack.close)
        folder = stack.enter_context(tempfile.TemporaryDirectory())
        stack.callback(os.chdir, os.getcwd())
        os.chdir(folder)
        np.save("block.npy", BLOCK)
        np.save("halves.npy", HALVES)
        np.save("signs.npy", np.float32([0, 1, -1])[HALVES])
        np.save("lower.npy", np.uint8(np.indices(BLOCK.shape)[0] < 6))
        Path("names.txt").write_text("1 left 255 0 0 0\n2 right 0 0 255 0\n")
        Path("box.glsl").write_text(BOX)
        Path("liver.seg.nrrd").write_bytes(SEGMENTS + BLOCK.tobytes())
        Path("slices").mkdir()
        for name, count, value in ("bone", 2, 50), ("skin", 12, 100):
            for z in range(count):
                Path(f"slices/{name}{z}.png").write_bytes(png(value))

    def near(self, found, expected, tolerance=0.01):
        np.testing.assert_allclose(found, expected, rtol=0, atol=tolerance)
