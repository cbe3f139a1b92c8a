"""Arrays of any type and layout."""

import subprocess
import sys

import numpy as np
import pytest

import isomarch
from shapes import ball, signed_volume, sorted_rows

WHOLE = np.round(ball() * 4 + 60).clip(0)
LAYOUTS = {
    "fortran": np.asfortranarray,
    "axes in a third order": lambda a: a.transpose(1, 2, 0).copy().transpose(2, 0, 1),
    "every other": lambda a: np.repeat(a, 2, axis=1)[:, ::2],
    "reversed": lambda a: a[::-1, :, ::-1].copy()[::-1, :, ::-1],
    "big-endian": lambda a: a.astype(a.dtype.newbyteorder(">")),
    "unaligned": lambda a: np.frombuffer(b"\0" + a.tobytes(), a.dtype, offset=1).reshape(a.shape),
    "a field": lambda a: np.rec.fromarrays([a.astype("u1"), a])["f1"],
}


def both_ways(array, level):
    mesh = isomarch.mesh(array, level=level)
    vertices, faces, _, _ = isomarch.marching_cubes(array, level, gradient_direction="ascent")
    return (mesh.vertices, mesh.faces), (vertices, faces)


def check_like_whole(array):
    expected = isomarch.mesh(WHOLE, level=60.25)
    for vertices, faces in both_ways(array, 60.25):
        assert np.array_equal(sorted_rows(vertices), sorted_rows(expected.vertices))
        assert signed_volume(vertices, faces) == pytest.approx(expected.volume, rel=0.005)


@pytest.mark.parametrize("dtype", "u1 i1 u2 i2 u4 i4 u8 i8 f2 f4 f8 longdouble longlong".split())
def test_any_type(dtype):
    check_like_whole(WHOLE.astype(dtype))


@pytest.mark.parametrize("layout", LAYOUTS)
def test_any_layout(layout):
    array = LAYOUTS[layout](WHOLE.astype("i2"))
    assert np.array_equal(array, WHOLE)
    check_like_whole(array)


def test_booleans_lists_and_broadcasts():
    inside = ball() > 0
    expected = isomarch.mesh(inside.astype("u1"), level=0.5)
    for vertices, _ in both_ways(inside, 0.5):
        assert np.array_equal(sorted_rows(vertices), sorted_rows(expected.vertices))
    assert isomarch.mesh(inside.tolist()).volume == expected.volume
    ramp = np.broadcast_to(np.arange(5.0)[:, None], (3, 5, 4))
    for vertices, _ in both_ways(ramp, 1.5):
        assert len(vertices) == 12 and set(vertices[:, 1]) == {1.5}


def test_a_memory_map_that_is_read_only(tmp_path):
    np.save(tmp_path / "a.npy", WHOLE)
    check_like_whole(np.load(tmp_path / "a.npy", mmap_mode="r"))


def test_an_array_in_chunks_is_read_by_boxes_and_its_errors_come_through():
    class Chunked:
        shape, dtype, chunks = (90, 90, 90), np.dtype("f8"), (8, 8, 8)
        largest = 0

        def __getitem__(self, box):
            samples = ball(self.shape, (40, 41, 42), 30)[box]
            self.largest = max(self.largest, samples.size)
            return samples

    array = Chunked()
    assert isomarch.mesh(array, level=0, memory_limit=4).closed
    assert 0 < array.largest < 90**3 / 2
    Chunked.__getitem__ = lambda self, box: {}["lost chunk"]
    with pytest.raises(KeyError, match="lost chunk"):
        isomarch.mesh(array, level=0)


@pytest.mark.parametrize("order", "CF")
@pytest.mark.parametrize("call", ["mesh(a, level=0.5)", "marching_cubes(a, 0.5)"])
def test_a_dense_array_is_not_copied(order, call):
    script = f"""
import resource, numpy, isomarch
a = numpy.full((300, 320, 340), 0, "f8", "{order}")
a[5, 5, 5] = 1
before = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
isomarch.{call}
print((resource.getrusage(resource.RUSAGE_SELF).ru_maxrss - before) * 1024 / a.nbytes)
"""
    assert float(subprocess.check_output([sys.executable, "-c", script])) < 0.2
