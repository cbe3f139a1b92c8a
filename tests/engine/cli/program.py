"""Runs the isomarch program that $ISOMARCH names, in a fresh folder for each test."""
import json
import os
import struct
import subprocess
import tempfile
import unittest
import zlib
from pathlib import Path

import numpy as np

ISOMARCH = os.environ["ISOMARCH"]
HIDING = {"opengl": {"__EGL_VENDOR_LIBRARY_FILENAMES": "/nonexistent"},
          "vulkan": {"VK_DRIVER_FILES": "/nonexistent"}}
WITHOUT_GPU = os.environ | HIDING["opengl"] | HIDING["vulkan"]
BALL = "uniform float radius = 0.5;\nfloat map(vec3 p) { return length(p) - radius; }"


def depth_in_ball(size, radius, center=None):
    z, y, x = np.indices((size,) * 3)
    cx, cy, cz = center or ((size - 1) / 2,) * 3
    return (radius - np.sqrt((x - cx) ** 2 + (y - cy) ** 2 + (z - cz) ** 2)).astype("f4")


class ProgramTest(unittest.TestCase):
    def setUp(self):
        scratch = tempfile.TemporaryDirectory(prefix="isomarch é ")
        self.addCleanup(scratch.cleanup)
        self.folder = Path(scratch.name)

    def save(self, name, content):
        if isinstance(content, str):
            (self.folder / name).write_text(content)
        else:
            np.save(self.folder / name, content)

    def save_nrrd(self, name, samples, space="RAS", steps=np.eye(3), origin=(0, 0, 0), more=""):
        """`steps` has a row for each axis of the grid. A fourth axis is the channels."""
        def vectors(rows):
            return " ".join(f"({','.join(map(str, row))})" for row in rows)

        kind = {"f": "float", "u": "uchar"}[samples.dtype.kind]
        header = (f"NRRD0004\ntype: {kind}\ndimension: {samples.ndim}\nspace: {space}\n"
                  f"sizes: {' '.join(map(str, samples.shape[::-1]))}\n"
                  f"space directions: {'none ' * (samples.ndim - 3)}{vectors(steps)}\n"
                  f"space origin: {vectors([origin])}\nendian: little\nencoding: raw\n{more}\n")
        (self.folder / name).write_bytes(header.encode() + samples.tobytes())

    def save_png(self, name, grey):
        def chunk(data):
            return struct.pack(">I", len(data) - 4) + data + struct.pack(">I", zlib.crc32(data))

        header = struct.pack(">IIBBBBB", *grey.shape[::-1], 8, 0, 0, 0, 0)
        rows = zlib.compress(np.pad(grey, ((0, 0), (1, 0))).astype("u1").tobytes())
        chunks = b"".join(map(chunk, [b"IHDR" + header, b"IDAT" + rows, b"IEND"]))
        (self.folder / name).write_bytes(b"\x89PNG\r\n\x1a\n" + chunks)

    def files(self):
        return {path.name: path.read_bytes() for path in self.folder.rglob("*") if path.is_file()}

    def start(self, arguments, **options):
        streams = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
        return subprocess.Popen([ISOMARCH, *arguments.split()], cwd=self.folder, text=True,
                                **{**streams, **options})

    def output_of(self, arguments, status=0, **options):
        process = self.start(arguments, **options)
        out, errors = process.communicate()
        self.assertEqual(process.returncode, status, f"{arguments}: {errors}")
        return out, errors

    def report(self, arguments, warning=None, **options):
        """The JSON of a run that succeeds, with that warning or with none."""
        out, errors = self.output_of(arguments + " --json", **options)
        if warning:
            self.assertIn(warning, errors)
        else:
            self.assertEqual(errors, "")
        return json.loads(out)

    def check_fails(self, arguments, words, status=1, **options):
        before = self.files()
        out, errors = self.output_of(arguments, status, **options)
        self.assertIn(words, errors)
        self.assertFalse(out)
        self.assertTrue(self.files() == before, "a file has changed or is left over")

    def check_close(self, found, expected, tolerance):
        np.testing.assert_allclose(found, expected, rtol=0, atol=tolerance)

    def triangles_in(self, name):
        """An OBJ file's triangles as text, free of their order and of how they are numbered."""
        rows = {"v": [], "vn": [], "f": [], "#": []}
        for line in (self.folder / name).read_text().splitlines():
            key, rest = line.split(" ", 1)
            rows[key].append(rest)
        vertices = list(zip(rows["v"], rows["vn"]))
        faces = ([vertices[int(corner.split("/")[0]) - 1] for corner in face.split()]
                 for face in rows["f"])
        return sorted(min(face[i:] + face[:i] for i in range(3)) for face in faces)

    def corners_in(self, name):
        """The corners of an STL file's facets."""
        facet = np.dtype([("normal", "<f4", 3), ("corners", "<f4", (3, 3)), ("spare", "<u2")])
        return np.fromfile(self.folder / name, facet, offset=84)["corners"].reshape(-1, 3)
