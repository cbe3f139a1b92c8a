"""Where an array's samples lie in the world."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

C_ORDER = (2, 1, 0)


def memory_order(array: Any) -> tuple[int, ...]:
    """The array's axes, with the one that runs fastest first."""
    strides: Sequence[int] = getattr(array, "strides", C_ORDER)
    return tuple(sorted(C_ORDER, key=lambda axis: abs(strides[axis])))


def _affine_from(affine: Any, spacing: Any) -> list[list[float]]:
    """As lists, since NumPy takes longer over so few numbers than a GPU does over a mesh."""
    if affine is not None and spacing is not None:
        raise ValueError("give affine or spacing, not both")
    if affine is None:
        steps = [1.0] * 3 if spacing is None else np.asarray(spacing, float).ravel().tolist()
        if len(steps) != 3 or not min(steps) > 0:
            raise ValueError(f"spacing takes three numbers above 0, not {spacing!r}")
        x, y, z = steps
        return [[x, 0, 0, 0], [0, y, 0, 0], [0, 0, z, 0]]
    matrix = np.asarray(affine, float)
    if matrix.shape not in ((3, 4), (4, 4)):
        raise ValueError(f"affine must be a matrix of 4 x 4 or 3 x 4, not of shape {matrix.shape}")
    rows: list[list[float]] = matrix.tolist()
    if len(rows) == 4 and not math.dist(rows.pop(), (0, 0, 0, 1)) < 1e-6:
        raise ValueError(f"the last row of affine must be 0, 0, 0, 1, not {matrix[3]}")
    if not any(map(any, rows)):  # The C library would take that for the identity.
        raise ValueError("affine is all zeros")
    return rows


@dataclass(frozen=True)
class Placement:
    """The library's x runs fastest in memory, so its axes are the array's in some `order`."""

    order: tuple[int, ...]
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
            for row in affine:
                row[3] += row[axis] * (lengths[axis] - 1)
                row[axis] *= -1
        if "crop" in options:
            corners = np.ravel(options["crop"])
            if len(corners) != 6 or (corners[3:] > lengths).any():
                raise ValueError(f"crop takes two corners from 0, 0, 0 to {tuple(lengths)}")
            options["crop"] = corners.reshape(2, 3)[:, coordinates]
        to_world = tuple(row[column] for row in affine for column in (*coordinates, 3))
        return Placement(order, tuple(shape[axis] for axis in order), to_world,
                         options.pop("input_units", ""))
