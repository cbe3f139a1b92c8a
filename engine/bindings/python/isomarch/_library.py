"""Calls into the native library, and turns its statuses into exceptions."""

import ctypes
import errno
import functools
import operator
import os
import warnings
from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import DTypeLike, NDArray

from ._fork_gate import ForkGate
from ._options import with_keywords
from ._structs import ERROR_FILE_ACCESS, OK

Array = NDArray[Any]

_FOLDER = os.path.dirname(__file__)
native = ctypes.CDLL(os.path.join(_FOLDER, "libisomarch_python.so"))
native.isomarch_last_message.restype = native.isomarch_version.restype = ctypes.c_char_p
fork_gate = ForkGate(native.isomarch_python_stop_threads)


class IsomarchWarning(UserWarning):
    """Something about a mesh or its input that the command would print as a warning."""


class UnsupportedError(ValueError):
    """A valid input that cannot be handled in this way."""


_EXCEPTIONS = {1: ValueError, 3: ValueError, 4: UnsupportedError, 5: ValueError, 6: ValueError,
               9: MemoryError, 100: MemoryError}


def _exception(status: int) -> Exception:
    message = with_keywords(os.fsdecode(native.isomarch_last_message()))
    if status != ERROR_FILE_ACCESS:
        return _EXCEPTIONS.get(status, RuntimeError)(message)
    for number in errno.errorcode:
        if message.endswith(os.strerror(number)):
            return OSError(number, message)
    return OSError(message)


def call(name: str, *arguments: object) -> None:
    """Calls isomarch_NAME, without the GIL."""
    with fork_gate.own_lock():
        status = getattr(native, "isomarch_" + name)(*arguments)
    if status != OK:
        raise _exception(status)


def version() -> str:
    return os.fsdecode(native.isomarch_version())


def encode(text: "str | os.PathLike[str]") -> bytes:
    encoded = os.fsencode(text)
    if b"\0" in encoded:
        raise ValueError(f"{text!r} has a null character")
    return encoded


def warn(messages: Iterable[str], stacklevel: int) -> None:
    for message in messages:
        warnings.warn(with_keywords(message), IsomarchWarning, stacklevel + 1)


class Handle(ctypes.c_void_p):
    """Owns what isomarch_KIND_destroy frees."""

    def __init__(self, kind: str) -> None:
        super().__init__()
        self._destroy = functools.partial(getattr(native, f"isomarch_{kind}_destroy"),
                                          ctypes.c_void_p.from_address(ctypes.addressof(self)))

    # This runs no line of Python, in which Ctrl-C would be raised and then ignored.
    __del__ = property(operator.attrgetter("_destroy"))


class _Borrowed:
    def __init__(self, interface: dict[str, object], owner: object) -> None:
        self.__array_interface__ = interface
        self.owner = owner


def array_at(address: int | None, shape: tuple[int, ...], dtype: DTypeLike, owner: object) -> Array:
    """An array of native memory, which keeps `owner`."""
    if 0 in shape:
        return np.empty(shape, dtype)
    interface = {"version": 3, "data": (address, False), "shape": shape,
                 "typestr": np.dtype(dtype).str}
    return np.asarray(_Borrowed(interface, owner))
