"""Where an array's samples lie in the world."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from ._library import Array

C_ORDER = (2, 1, 0)


def memory_order(array: Any) -> tuple[int, ...]:
    """The array's axes, with the one that runs fastest first."""
    strides = getattr(array, "strides", None)
    return C_ORDER if strides is None else tuple(sorted(C_ORDER, key=lambda a: abs(strides[a])))


def _affine_from(affine: Any, spacing: Any) -> Array:
    if affine is not None and spacing is not None:
        raise ValueError("give affine or spacing, not both")
    if affine is None:
        steps = np.ones(3) if spacing is None else np.asarray(spacing, float)
        if steps.shape != (3,) or not (steps > 0).all():
            raise ValueError(f"spacing takes three numbers above 0, not {spacing!r}")
        return np.eye(3, 4) * steps[:, None]
    matrix = np.array(affine, float)
    if matrix.shape not in ((3, 4), (4, 4)):
        raise ValueError(f"affine must be a matrix of 4 x 4 or 3 x 4, not of shape {matrix.shape}")
    if not np.allclose(matrix[3:], (0, 0, 0, 1)):
        raise ValueError(f"the last row of affine must be 0, 0, 0, 1, not {matrix[3]}")
    if not matrix[:3].any():  # The C library would take that for the identity.
        raise ValueError("affine is all zeros")
    return matrix[:3]


@dataclass(frozen=True)
class Placement:
    """The library's x runs fastest in memory, so its axes are the array's in some `order`."""

    order: tuple[int, ...]
    # For each of the library's axes: which of the caller's x, y and z it is, and its length.
    coordinates: tuple[int, ...]
    size: tuple[int, ...]
    to_world: tuple[float, ...]
    units: str

    @staticmethod
    def take(options: dict[str, Any], shape: Sequence[int], order: tuple[int, ...]) -> "Placement":
        """Takes the options that place an array out of `options`, and puts `crop` in order."""
        axes = options.pop("axes", "xyz")
        if axes not in ("xyz", "zyx"):
            raise ValueError(f"axes is 'xyz' or 'zyx', not {axes!r}")
        coordinates = order if axes == "xyz" else tuple(2 - axis for axis in order)
        lengths = list(shape if axes == "xyz" else reversed(shape))

        affine = _affine_from(options.pop("affine", None), options.pop("spacing", None))
        for letter in set(options.pop("flip", "")) - {","}:
            if letter not in ("x", "y", "z"):
                raise ValueError(f"flip takes some of x, y and z, not {letter!r}")
            axis = "xyz".index(letter)
            affine[:, 3] += affine[:, axis] * (lengths[axis] - 1)
            affine[:, axis] *= -1
        if "crop" in options:
            corners = np.ravel(options["crop"])
            if len(corners) != 6 or (corners[3:] > lengths).any():
                raise ValueError(f"crop takes two corners from 0, 0, 0 to {tuple(lengths)}")
            options["crop"] = corners.reshape(2, 3)[:, coordinates]
        return Placement(order, coordinates, tuple(shape[axis] for axis in order),
                         tuple(affine[:, (*coordinates, 3)].flat), options.pop("input_units", ""))
