"""CUDA arrays, in and out, through DLPack."""

import ctypes
import math
from ctypes import POINTER, byref, c_double, c_int32, c_int64, c_size_t, c_uint64, c_void_p
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import DTypeLike

from . import _structs
from ._library import Array, Handle, UnsupportedError, call, native
from ._placement import Placement

_CUDA, _CUDA_MANAGED = 2, 13
_LEGACY_STREAM = 1
_BFLOAT, _BOOL = 4, 6
_KINDS = "iuf"
_CAPSULE_NAME = b"dltensor"

# Prototypes of our own, since the attributes of ctypes.pythonapi belong to everyone.
_open_capsule = ctypes.PYFUNCTYPE(c_void_p, ctypes.py_object, ctypes.c_char_p)(
    ("PyCapsule_GetPointer", ctypes.pythonapi))
_new_capsule = ctypes.PYFUNCTYPE(ctypes.py_object, c_void_p, ctypes.c_char_p, c_void_p)(
    ("PyCapsule_New", ctypes.pythonapi))
_capsule_calls = (c_void_p * 2)(ctypes.cast(ctypes.pythonapi.PyCapsule_IsValid, c_void_p),
                                ctypes.cast(ctypes.pythonapi.PyCapsule_GetPointer, c_void_p))
_drop_capsule = ctypes.cast(native.isomarch_python_drop_capsule, c_void_p)
native.isomarch_python_block_address.restype = c_uint64


class _DLTensor(ctypes.Structure):
    _fields_ = [("data", c_uint64), ("device_type", c_int32), ("device", c_int32),
                ("ndim", c_int32), ("kind", ctypes.c_uint8), ("bits", ctypes.c_uint8),
                ("lanes", ctypes.c_uint16), ("shape", POINTER(c_int64)),
                ("strides", POINTER(c_int64)), ("byte_offset", c_uint64)]


class _Layout(ctypes.Structure):
    _fields_ = [("strides", c_int64 * 3), ("size", c_int32 * 3), ("kind", c_int32),
                ("bits", c_int32)]


class _Tensor(ctypes.Structure):
    _fields_ = [("first", c_uint64), ("layout", _Layout), ("device", c_int32)]


class _Placement(ctypes.Structure):
    _fields_ = [("to_world", c_double * 12), ("stretch", c_double * 3), ("reverses", c_int32)]


class _Contents(ctypes.Structure):
    _fields_ = [("vertices", c_uint64), ("triangles", c_uint64), ("offsets", c_uint64 * 4)]


class CudaArray:
    """A result in a GPU's memory, for `torch.from_dlpack` and its like in CuPy and JAX.

    It is complete, so any stream may use it. `numpy.asarray` copies it to main memory.
    """

    def __init__(self, block: Handle, offset: int, shape: tuple[int, ...], dtype: DTypeLike,
                 device: int) -> None:
        self.shape = shape
        self.dtype = np.dtype(dtype)
        self.device = device
        self._block = block
        self._address: int = native.isomarch_python_block_address(block) + offset

    def __len__(self) -> int:
        return self.shape[0]

    def __repr__(self) -> str:
        return f"<isomarch.CudaArray {self.shape} of {self.dtype} on cuda:{self.device}>"

    def __dlpack_device__(self) -> tuple[int, int]:
        return _CUDA, self.device

    def __dlpack__(self, *, stream: object = None, max_version: object = None,
                   dl_device: tuple[int, int] | None = None, copy: bool | None = None) -> object:
        if copy or dl_device not in (None, self.__dlpack_device__()):
            raise BufferError("a CudaArray is only handed on as it is; copy the tensor afterwards")
        tensor = c_void_p()
        call("python_dlpack", self._block, c_uint64(self._address), c_int64(len(self)),
             c_int64(sum(self.shape[1:])), _KINDS.index(self.dtype.kind), 8 * self.dtype.itemsize,
             _capsule_calls, byref(tensor))
        return _new_capsule(tensor, _CAPSULE_NAME, _drop_capsule)

    @property
    def __cuda_array_interface__(self) -> dict[str, object]:
        return {"version": 3, "data": (self._address if len(self) else 0, False),
                "shape": self.shape, "typestr": self.dtype.str}

    def __array__(self, dtype: DTypeLike = None, copy: bool | None = None) -> Array:
        if copy is False:
            raise ValueError("a CudaArray can reach NumPy only as a copy")
        array = np.empty(self.shape, self.dtype)
        _download(self.device, self._address, array)
        return np.asarray(array, dtype)


def _download(device: int, address: int, to: Array) -> None:
    call("python_cuda_download", device, c_uint64(address), c_size_t(to.nbytes),
         c_void_p(to.ctypes.data))


def upload(array: Array, device: int) -> CudaArray:
    """Floats become those of 32 bits, as in a mesh that the GPU has made."""
    array = np.ascontiguousarray(array, np.float32 if array.dtype.kind == "f" else None)
    block = Handle("python_block")
    call("python_cuda_upload", device, c_void_p(array.ctypes.data), c_size_t(array.nbytes),
         byref(block))
    return CudaArray(block, 0, array.shape, array.dtype, device)


def _require_vulkan() -> None:
    if not hasattr(native, "isomarch_python_cuda_mesh"):
        raise UnsupportedError("this build has no Vulkan back end")


def release_cuda_memory() -> None:
    """Frees the GPU memory that is kept for meshing the next CUDA array. Results stay."""
    if hasattr(native, "isomarch_python_cuda_release"):
        call("python_cuda_release")


def is_on_cuda(source: Any) -> bool:
    return (not isinstance(source, np.ndarray) and hasattr(source, "__dlpack_device__")
            and source.__dlpack_device__()[0] in (_CUDA, _CUDA_MANAGED))


@dataclass(frozen=True)
class CudaTensor:
    """A caller's CUDA array, which the work of its stream so far will have filled."""

    capsule: object
    device: int
    first: int
    shape: tuple[int, ...]
    strides: tuple[int, ...]  # In elements.
    kind: int
    bits: int

    @staticmethod
    def of(source: Any) -> "CudaTensor":
        source = source.detach() if hasattr(source, "detach") else source
        capsule = source.__dlpack__(stream=_LEGACY_STREAM)
        given = _DLTensor.from_address(_open_capsule(capsule, _CAPSULE_NAME))
        kind = _KINDS.index("u") if given.kind == _BOOL else given.kind
        if kind not in (0, 1, 2, _BFLOAT) or given.bits not in (8, 16, 32, 64) or given.lanes != 1:
            raise TypeError(f"CUDA samples must be real numbers or booleans, not {source.dtype}")
        shape = tuple(given.shape[: given.ndim])
        strides = (given.strides[: given.ndim] if given.strides
                   else [math.prod(shape[axis + 1:]) for axis in range(given.ndim)])
        # CuPy divides a negative stride by the element's size as if it were unsigned.
        size = given.bits // 8
        strides = [c_int64(stride * size).value // size for stride in strides]
        return CudaTensor(capsule, given.device, given.data + given.byte_offset, shape,
                          tuple(strides), kind, given.bits)

    def every(self, step: int) -> "CudaTensor":
        return replace(self, shape=tuple(-(-length // step) for length in self.shape),
                       strides=tuple(stride * step for stride in self.strides))

    def to_numpy(self) -> Array:
        size = self.bits // 8
        reaches = [stride * (length - 1) for stride, length in zip(self.strides, self.shape)]
        before = -sum(reach for reach in reaches if reach < 0)
        letter = "u" if self.kind == _BFLOAT else _KINDS[self.kind]
        span = np.empty(sum(reaches) + 2 * before + 1, f"{letter}{size}")
        _download(self.device, self.first - before * size, span)
        if self.kind == _BFLOAT:
            span = (span.astype(np.uint32) << 16).view(np.float32)
        return np.lib.stride_tricks.as_strided(
            span[before:], self.shape, [stride * span.itemsize for stride in self.strides])

    def extremes(self, order: tuple[int, ...]) -> tuple[float, float]:
        _require_vulkan()
        found = (c_double * 2)()
        call("python_cuda_extremes", byref(self._in_order(order)), found)
        return found[0], found[1]

    def mesh(self, placement: Placement, options: _structs.ExtractOptions, *,
             stretch: tuple[float, ...] = (1, 1, 1), reverses: bool = False,
             with_ranges: bool = False) -> list[CudaArray]:
        """The vertices, faces and normals, and if asked for, scikit-image's `values`."""
        _require_vulkan()
        contents, block = _Contents(), Handle("python_block")
        call("python_cuda_mesh", byref(self._in_order(placement.order)),
             byref(_Placement(placement.to_world, stretch, reverses)), byref(options), with_ranges,
             byref(contents), byref(block))
        positions, normals, faces, ranges = contents.offsets
        arrays = [(positions, (contents.vertices, 3), "f4"), (faces, (contents.triangles, 3), "i4"),
                  (normals, (contents.vertices, 3), "f4"), (ranges, (contents.vertices,), "f4")]
        return [CudaArray(block, *array, self.device) for array in arrays[: 3 + with_ranges]]

    def _in_order(self, order: tuple[int, ...]) -> _Tensor:
        layout = _Layout(tuple(self.strides[axis] for axis in order),
                         tuple(self.shape[axis] for axis in order), self.kind, self.bits)
        return _Tensor(self.first, layout, self.device)


def why_in_main_memory(obstacle: Exception) -> list[str]:
    return [f"the CUDA array is meshed in main memory, which is slower: {obstacle}"]
