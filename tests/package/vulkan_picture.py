"""Runs the Vulkan example at the given path under validation, and checks its pictures."""
import os
import subprocess
import sys
import tempfile

import numpy

VALIDATION = {
    "VK_INSTANCE_LAYERS": "VK_LAYER_KHRONOS_validation",
    "VK_LAYER_ENABLES": "VK_VALIDATION_FEATURE_ENABLE_SYNCHRONIZATION_VALIDATION_EXT",
}


def picture_after(frames):
    with tempfile.NamedTemporaryFile() as file:
        run = subprocess.run([sys.argv[1], str(frames), file.name], env=os.environ | VALIDATION,
                             stdout=subprocess.PIPE, text=True, check=True)
        # The layer prints its messages there too.
        assert run.stdout.split()[1:2] == ["triangles"] and run.stdout.count("\n") == 1, run.stdout
        _, size, _, pixels = file.read().split(b"\n", 3)
    width, height = map(int, size.split())
    return numpy.frombuffer(pixels, numpy.uint8).reshape(height, width, 3).astype(int)


def ring_in(picture):
    height, width, _ = picture.shape
    drawn = (picture != picture[0, 0]).any(axis=2)
    y, x = numpy.indices(drawn.shape)
    # In the field's units, at its depth.
    radius = numpy.hypot(x - width / 2, y - height / 2) * 2.28 / height
    assert not drawn[radius < 0.1].any(), "the ring has no hole"
    assert drawn[abs(radius - 0.6) < 0.05].all(), "the ring has a gap"
    assert not drawn[radius > 1.05].any(), "something is drawn outside the ring"
    assert picture[drawn, 0].mean() > 150, "its far side is seen, or its normals are reversed"
    return drawn


early, late = ring_in(picture_after(1)), ring_in(picture_after(30))
assert (early != late).sum() > early.sum() / 50, "the ring does not move"
print(late.sum(), "pixels drawn")
