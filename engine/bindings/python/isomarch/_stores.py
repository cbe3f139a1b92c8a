"""Finds the array of a Zarr store, and what OME-Zarr says of its place."""

import os
from dataclasses import dataclass
from typing import Any

import numpy as np

from ._library import Array


@dataclass(frozen=True)
class OneVolume:
    """The three last axes of an array, at one index of the others."""

    array: Any
    index: tuple[int, ...]

    @property
    def shape(self) -> tuple[int, ...]:
        return tuple(self.array.shape[-3:])

    @property
    def chunks(self) -> tuple[int, ...]:
        return tuple(self.array.chunks[-3:])

    @property
    def dtype(self) -> Any:
        return self.array.dtype

    def __getitem__(self, box: tuple[slice, ...]) -> Any:
        return self.array[(*self.index, *box)]


def is_store(source: object) -> bool:
    return isinstance(source, (str, os.PathLike)) and any(
        os.path.exists(os.path.join(source, name)) for name in ("zarr.json", ".zarray", ".zgroup"))


def require_in_reach(samples: Any) -> None:
    """To Zarr, the chunks of a store that a worker cannot see are merely empty."""
    array = samples.array if isinstance(samples, OneVolume) else samples
    if type(array).__module__.startswith("zarr."):
        import zarr

        try:
            zarr.open_array(array.store, path=array.path, mode="r")
        except (OSError, ValueError) as fault:
            raise OSError(f"a worker does not find {array.store}; open it by a path that all "
                          "workers share") from fault


def open_store(source: Any, pyramid_level: int, options: dict[str, Any]) -> Any:
    """Takes `frame` and `channel` out of the options, and adds an image's place to them."""
    import zarr

    if isinstance(source, (str, os.PathLike)) and "://" not in os.fspath(source):
        source = os.path.abspath(source)  # Workers may be in other folders.
    node = source if hasattr(source, "attrs") else zarr.open(source, mode="r")
    if hasattr(node, "shape"):
        if node.ndim != 3 or pyramid_level != 0:
            raise ValueError(f"{source} is one array of the shape {node.shape}; give a 3-D one, or "
                             "the group of an OME-Zarr image")
        return node
    attributes = dict(node.attrs)
    images = attributes.get("ome", attributes).get("multiscales")
    if not images:
        raise ValueError(f"{source} is a Zarr group but no OME-Zarr image; give an array or an "
                         f"image in it, among {sorted(node.keys())}")
    try:
        return _open_image(node, images[0], pyramid_level, options)
    except (KeyError, TypeError) as fault:
        raise ValueError(f"{source}: its OME-Zarr metadata is damaged, at {fault}") from fault


def _open_image(group: Any, image: dict[str, Any], pyramid_level: int,
                options: dict[str, Any]) -> OneVolume:
    datasets = image["datasets"]
    if not 0 <= pyramid_level < len(datasets):
        raise ValueError(f"pyramid_level must be from 0 to {len(datasets) - 1}")
    array = group[datasets[pyramid_level]["path"]]
    # Before version 0.4 axes were bare names, and before 0.3 always these five.
    axes = [axis if isinstance(axis, dict) else {"name": axis}
            for axis in image.get("axes", "tczyx")]
    names = "".join(axis["name"].lower() for axis in axes[-3:])
    if len(axes) != array.ndim or names not in ("zyx", "xyz"):
        raise ValueError(f"the image must end in the axes z, y, x or x, y, z, but it has "
                         f"{[axis['name'] for axis in axes]} and the shape {array.shape}")

    if "affine" not in options:
        units = {axis.get("unit", "") for axis in axes[-3:]} - {""}
        if len(units) > 1:
            raise ValueError(f"the image's axes have several units, {sorted(units)}; give affine")
        options.setdefault("input_units", "".join(units))
        # The axes of Options are those of an array, so "xyz" leaves the store's order as it is.
        order = options.setdefault("axes", "xyz" if names == "xyz" else "zyx")
        affine = _affine([*datasets[pyramid_level].get("coordinateTransformations", []),
                          *image.get("coordinateTransformations", [])])
        affine = affine if order == "xyz" else affine[::-1, [2, 1, 0, 3]]
        if "spacing" in options:
            affine[:, :3] = np.diag(options.pop("spacing"))
        options["affine"] = affine
    return OneVolume(array, tuple(_choice(axis, length, options)
                                  for axis, length in zip(axes[:-3], array.shape)))


def _affine(transformations: list[dict[str, Any]]) -> Array:
    """For the last three axes, in their order."""
    affine = np.eye(3, 4)
    for step in transformations:
        if step["type"] == "scale":
            affine *= np.array(step["scale"][-3:])[:, None]
        elif step["type"] == "translation":
            affine[:, 3] += step["translation"][-3:]
        elif step["type"] != "identity":
            raise ValueError(f"the transformation {step['type']} is not known; give affine")
    return affine


def _choice(axis: dict[str, str], length: int, options: dict[str, Any]) -> int:
    keyword = "frame" if axis.get("type", axis["name"]) in ("time", "t") else "channel"
    index = options.pop(keyword, 0 if length == 1 else None)
    if index not in range(length):
        raise ValueError(f"the image has {length} {keyword}s; give {keyword}, from 0")
    return int(index)
