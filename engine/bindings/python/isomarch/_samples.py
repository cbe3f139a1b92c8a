"""Hands arrays in main memory to the library, in place where their layout allows."""

import ctypes
from typing import Any

import numpy as np

from . import _structs
from ._library import array_at, encode
from ._long_call import LongCall
from ._placement import Placement

_TYPE_NUMBERS = {np.dtype(name): number for number, name in enumerate(_structs.SAMPLE_TYPES, 1)}


def as_array(source: Any) -> Any:
    """A NumPy array, or else one in chunks that is read box by box, as of Zarr or h5py."""
    if hasattr(source, "filled"):
        return _nan_where_masked(source)
    if hasattr(getattr(source, "_meta", None), "filled"):  # Dask's chunks are masked.
        return source.map_blocks(_nan_where_masked, meta=_nan_where_masked(source._meta))
    if getattr(source, "chunks", None) is not None:
        return source
    if not isinstance(source, (list, tuple)) and not hasattr(source, "__array__"):
        raise TypeError(f"a path or an array is needed, and not a {type(source).__name__}")
    return np.asarray(source.detach() if hasattr(source, "detach") else source)


def _nan_where_masked(array: Any) -> Any:
    floats = array.astype(np.promote_types(array.dtype, np.float32))
    return floats.filled(np.nan) if hasattr(floats, "filled") else floats


def check_shape(shape: tuple[int, ...], role: str) -> None:
    if len(shape) != 3:
        raise ValueError(f"{role} must have 3 dimensions, but its shape is {tuple(shape)}")
    if not all(0 < length < 2**31 for length in shape):
        raise ValueError(f"{role} must have 1 to 2**31 - 1 samples a side, not {tuple(shape)}")


def sample_type(dtype: "np.dtype[Any]") -> "np.dtype[Any]":
    """The type in which the library takes such samples."""
    if dtype.kind in "biuf":
        return dtype.newbyteorder("=") if dtype.itemsize <= 8 else np.dtype(np.float64)
    if np.can_cast(dtype, np.float32):  # Such as bfloat16.
        return np.dtype(np.float32)
    raise TypeError(f"samples must be real numbers or booleans, not {dtype}")


def volume_info(placement: Placement, dtype: "np.dtype[Any]") -> _structs.VolumeInfo:
    return _structs.VolumeInfo(size=placement.size, type=_TYPE_NUMBERS[dtype],
                               to_world=placement.to_world, units=encode(placement.units))


def stand_in(name: str, array: Any, placement: Placement, call: LongCall) -> _structs.StandIn:
    dtype = sample_type(array.dtype)
    slowest_first = placement.order[::-1]
    given = _structs.StandIn(name=encode(name), info=ctypes.pointer(volume_info(placement, dtype)))
    if isinstance(array, np.ndarray) and array.dtype == dtype:
        flags = array.transpose(slowest_first).flags
        if flags.c_contiguous and flags.aligned:
            given.samples = array.ctypes.data
            call.keep(array)
            return given

    def read(_: object, asked: "ctypes._Pointer[_structs.Region]", address: int) -> int:
        origin, size = asked.contents.origin, asked.contents.size
        box = tuple(slice(origin[axis], origin[axis] + size[axis])
                    for axis in map(placement.order.index, range(3)))
        samples = array_at(address, tuple(size)[::-1], dtype, None)
        samples[...] = np.asarray(array[box]).transpose(slowest_first)
        return _structs.OK

    given.read = _structs.Read(call.callback(read, failed=_structs.ERROR_FILE_ACCESS))
    return given
