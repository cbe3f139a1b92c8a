"""A stand-in for scikit-image's function."""

import math
import sys
from collections.abc import Callable, Sequence
from ctypes import byref, c_double, c_size_t, c_void_p
from typing import Any, NoReturn

import numpy as np

from . import _structs
from ._cuda import CudaTensor, is_on_cuda, upload, why_in_main_memory
from ._library import Array, Handle, UnsupportedError, array_at, call, warn
from ._long_call import LongCall
from ._placement import Placement, memory_order
from ._samples import sample_type, volume_info

# Fewer samples are done before Ctrl-C could be missed, and sooner than a thread starts.
_LEAST_FOR_A_THREAD = 1 << 22

Extremes = Callable[[], tuple[float, float]]


def marching_cubes(
    volume: Any, level: float | None = None, *, spacing: Sequence[float] = (1.0, 1.0, 1.0),
    gradient_direction: str = "descent", step_size: int = 1, allow_degenerate: bool = True,
    method: str = "lewiner", mask: Any = None,
) -> tuple[Any, Any, Any, Any]:
    """Returns `verts, faces, normals, values`, as `skimage.measure.marching_cubes` does.

    The surface is around the samples above `level`, which is by default midway between the least
    and the greatest. It is always a manifold with no degenerate face, whatever `method` and
    `allow_degenerate` say. A CUDA array gives CUDA arrays.

    Raises ValueError if an argument is wrong or the level is beyond the samples, and RuntimeError
    if there is no surface.
    """
    tensor = CudaTensor.of(volume) if is_on_cuda(volume) else None
    if tensor is None and not hasattr(volume, "__array__"):
        raise ValueError(f"the volume must be a 3D array, not a {type(volume).__name__}")
    shape = tensor.shape if tensor else np.shape(volume)
    step = int(step_size)
    _check(shape, spacing, gradient_direction, step, method, mask)
    # To face lower values as scikit-image's do, those of "descent" run clockwise.
    reverses = gradient_direction == "descent"
    level = None if level is None else float(level)

    if tensor and mask is None:
        try:
            return _on_gpu(tensor, level, step, spacing, reverses)
        except (UnsupportedError, MemoryError) as obstacle:
            warn(why_in_main_memory(obstacle), stacklevel=2)

    samples = tensor.to_numpy() if tensor else _in_main_memory(volume)
    vertices, faces, normals, values = _on_cpu(samples, level, step, reverses,
                                               None if mask is None else _in_main_memory(mask))
    if tuple(spacing) != (1, 1, 1):
        vertices = vertices * np.array(spacing)
    if not allow_degenerate:
        vertices, faces = vertices.astype(np.float32, copy=False), faces.astype(np.int64)
    if tensor:
        vertices, faces, normals, values = (
            upload(array, tensor.device) for array in (vertices, faces, normals, values))
    return vertices, faces, normals, values


def _check(shape: tuple[int, ...], spacing: Sequence[float], direction: str, step: int, method: str,
           mask: Any) -> None:
    if method not in ("lewiner", "lorensen"):
        raise ValueError(f"method is 'lewiner' or 'lorensen', not {method!r}")
    if len(shape) != 3 or min(shape) < 2 or max(shape) >= 2**31:
        raise ValueError(f"the volume must be a 3D array of at least 2x2x2, not {tuple(shape)}")
    if len(spacing) != 3:
        raise ValueError(f"spacing takes three numbers, not {len(spacing)}")
    if step < 1:
        raise ValueError(f"step_size must be at least 1, not {step}")
    if mask is not None and tuple(mask.shape) != tuple(shape):
        raise ValueError(f"the mask's shape is {tuple(mask.shape)}, and not {tuple(shape)}")
    if direction not in ("descent", "ascent"):
        raise ValueError(f"gradient_direction is 'descent' or 'ascent', not {direction!r}")


def _in_main_memory(given: Any) -> Array:
    if is_on_cuda(given):
        return CudaTensor.of(given).to_numpy()
    return np.asarray(given.detach() if hasattr(given, "detach") else given)


def _midway(extremes: tuple[float, float], is_wide: bool) -> float:
    """scikit-image finds it in floats of 32 bits, and a sample may lie on just that level."""
    middle = extremes[0] / 2 + extremes[1] / 2
    if not math.isfinite(middle):
        raise ValueError("the samples have no finite range, so there is no default level")
    return middle if is_wide else float(np.float32(middle))


def _just_above(level: float, extremes: Extremes) -> float:
    """Our samples are inside from the level on, and scikit-image's only above it."""
    if not math.isfinite(level):
        _refuse_empty(level, extremes)
    return math.nextafter(level, math.inf) if level != 0 else sys.float_info.min


def _refuse_empty(level: float, extremes: Extremes) -> NoReturn:
    least, greatest = extremes()
    if level < least or level > greatest:
        raise ValueError(f"the surface level must be within the volume's data range, {least} to "
                         f"{greatest}, but it is {level}")
    raise RuntimeError(f"no surface found at the level {level}")


def _stepping(samples: Any, step: int) -> Placement:
    order = memory_order(samples)
    to_world = tuple(float(step * (axis == row)) for row in range(3) for axis in (*order, None))
    return Placement(order, tuple(samples.shape[axis] for axis in order), to_world, "")


def _on_gpu(tensor: CudaTensor, level: float | None, step: int, spacing: Sequence[float],
            reverses: bool) -> tuple[Any, Any, Any, Any]:
    def extremes() -> tuple[float, float]:
        return tensor.extremes(memory_order(tensor))

    if level is None:
        level = _midway(extremes(), tensor.bits == 64)
    samples = tensor.every(step)
    vertices, faces, normals, values = samples.mesh(
        _stepping(samples, step), _structs.ExtractOptions(level=_just_above(level, extremes)),
        stretch=tuple(spacing), reverses=reverses, with_ranges=True)
    if len(faces) == 0:
        _refuse_empty(level, extremes)
    return vertices, faces, normals, values


def _on_cpu(volume: Array, level: float | None, step: int, reverses: bool,
            mask: Array | None) -> list[Any]:
    dtype = sample_type(volume.dtype)

    def extremes() -> tuple[float, float]:
        return float(np.fmin.reduce(volume, None)), float(np.fmax.reduce(volume, None))

    if level is None:
        level = _midway(extremes(), dtype.itemsize == 8)
    samples = volume[::step, ::step, ::step]
    placement = _stepping(samples, step)
    samples = np.require(samples.transpose(placement.order[::-1]), dtype, ["C", "A"])
    arrays = _march(samples, placement, _just_above(level, extremes), reverses)
    if mask is not None:
        arrays = _within(mask[step::step, step::step, step::step], step, arrays)
    if len(arrays[1]) == 0:
        _refuse_empty(level, extremes)
    return arrays


def _march(samples: Array, placement: Placement, level: float, reverses: bool) -> list[Array]:
    counts = (c_size_t * 2)()
    owners = vertices, normals, values, faces = [Handle("python_array") for _ in range(4)]
    arguments = (byref(volume_info(placement, samples.dtype)), c_void_p(samples.ctypes.data),
                 c_double(level), reverses, counts, *map(byref, owners))
    if samples.size < _LEAST_FOR_A_THREAD:
        call("python_march", *arguments, byref(_structs.Progress()))
    else:
        long_call = LongCall()
        long_call.keep(samples)
        long_call.run("python_march", *arguments, byref(long_call.progress()))
    count, face_count = counts
    if count >= 2**31:
        raise MemoryError(f"{count} vertices are more than faces of int32 can number")
    return [array_at(vertices.value, (count, 3), np.float32, vertices),
            array_at(faces.value, (face_count, 3), np.int32, faces),
            array_at(normals.value, (count, 3), np.float32, normals),
            array_at(values.value, (count,), np.float32, values)]


def _within(cells: Array, step: int, arrays: list[Array]) -> list[Array]:
    """The faces of the cells that are true, and the vertices that they use."""
    vertices, faces, normals, values = arrays
    lower = (vertices // step).astype(np.int32)
    # No face lies within a side of its cell, so each has a vertex below the cell's upper sides.
    cell = np.minimum(np.minimum(lower[faces[:, 0]], lower[faces[:, 1]]), lower[faces[:, 2]])
    faces = faces[cells[tuple(cell.T)].astype(bool)]
    is_used = np.zeros(len(vertices), bool)
    is_used[faces] = True
    numbers = np.cumsum(is_used, dtype=np.int32) - 1
    return [vertices[is_used], numbers[faces], normals[is_used], values[is_used]]
