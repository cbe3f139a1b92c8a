"""Meshes a volume that is too large for one machine."""

from __future__ import annotations

import concurrent.futures
import ctypes
import os
import shutil
import sys
import tempfile
import time
from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import dask
import dask.array
import numpy as np

from . import _structs
from ._blocks import REACH, Block, Excerpt, blocks_of, lengths_along, usual_block_shape
from ._jobs import ARRAY_NAME, native_job, report_of
from ._library import Handle, encode, warn
from ._long_call import LongCall, Progress
from ._options import Options, Path, given_options
from ._placement import C_ORDER, Placement
from ._samples import as_array, check_shape, stand_in
from ._stores import open_store, require_in_reach

if TYPE_CHECKING:
    from typing_extensions import Unpack

__all__ = ["mesh"]

_IN_BLOCKS = {"level", "inside", "cap", "missing", "label", "tolerance", "center", "scale", "units",
              "up", "for_", "device", "backend", "gpu", "method", "memory_limit"}
_FindPiece = ctypes.CFUNCTYPE(ctypes.c_void_p, ctypes.c_size_t)


def mesh(array: Any, *, output: Path, client: Any = None, block: Sequence[int] | None = None,
         pyramid_level: int = 0, progress: Progress | None = None,
         **options: Unpack[Options]) -> dict[str, Any]:
    """Meshes a Dask or Zarr array, or an OME-Zarr image, into one file, and returns its report.

    The workers are those of `client`, or of the default client, or else Dask's local scheduler.
    They and this process must all see the output's folder. `block` is the shape that a worker
    takes at a time. Of `isomarch.Options`, this takes those that need neither the whole volume nor
    the whole mesh, and it needs a number for `level`, or a `label`.
    """
    given = given_options(options)
    if not hasattr(array, "shape"):
        array = open_store(array, pyramid_level, given)
    elif pyramid_level != 0:
        raise ValueError("only an OME-Zarr image has a pyramid_level; give its group or path")
    elif not hasattr(array, "to_delayed") and dask.is_dask_collection(array):
        array = array.data  # Of xarray.
    array = as_array(array)
    if isinstance(array, np.ndarray):
        array = dask.array.from_array(array, name=False)
    check_shape(array.shape, "the array")
    placement = Placement.take(given, array.shape, C_ORDER)
    if refused := sorted(given.keys() - _IN_BLOCKS):
        raise TypeError(f"blocks cannot be meshed with {', '.join(refused)}; see isomarch.export")
    if str(given.get("label")) == "all":
        raise ValueError("blocks are meshed for one label, or one set of them, at a time")
    if block is not None and (len(block) != 3 or min(block) < 1):
        raise ValueError(f"block takes three lengths, not {block!r}")

    sides = block or usual_block_shape(array.shape, getattr(array, "chunksize", array.chunks))
    lengths = tuple(map(lengths_along, array.shape, sides))
    report = _Joiner(array, lengths, _Work(placement, given), client).run(output, progress)
    warn(report["warnings"], stacklevel=2)
    return report


@dataclass(frozen=True)
class _Work:
    """What all processes of a job agree on."""

    placement: Placement
    options: dict[str, Any]

    def job(self, samples: Any, output: Path | None, long_call: LongCall) -> _structs.Job:
        return native_job(ARRAY_NAME, self.options, output,
                          [stand_in(ARRAY_NAME, samples, self.placement, long_call)], long_call)


class _MeshBlock:
    """A task. It is no dataclass, since Dask would look through that for more tasks."""

    def __init__(self, work: _Work, block: Block, piece: str, dtype: Any, store: Any) -> None:
        self._work, self._block, self._piece = work, block, piece
        self._dtype, self._store = dtype, store

    def __call__(self, samples: Any = None) -> None:
        if os.path.exists(self._piece):  # A worker has finished it, and has then been lost.
            return
        require_in_reach(self._store)
        block, long_call = self._block, LongCall()
        source = self._store if samples is None else Excerpt(samples, block.first_read, self._dtype)
        size = tuple(last - first + 1 for first, last in zip(block.first, block.last))
        long_call.run("python_write_piece", ctypes.byref(self._work.job(source, None, long_call)),
                      ctypes.byref(_structs.Region(block.first[::-1], size[::-1])),
                      encode(self._piece))


class _Joiner:
    """Joins the pieces in their order while the workers make them, so the file is repeatable."""

    def __init__(self, array: Any, lengths: tuple[tuple[int, ...], ...], work: _Work,
                 client: Any) -> None:
        self._array, self._lengths, self._work = array, lengths, work
        self._client = client or _default_client()
        self._blocks = list(blocks_of(lengths))
        self._folder = ""
        self._meshing: Any = None

    def run(self, output: Path, progress: Progress | None) -> dict[str, Any]:
        long_call, result = LongCall(progress), Handle("job_result")
        path = ctypes.create_string_buffer(0)

        def find(number: int) -> int:
            nonlocal path
            if self._meshing is None:  # Only now have the options and the output passed.
                self._start(os.path.dirname(os.path.abspath(output)))
            while long_call.goes_on and not self._has_piece(number):
                time.sleep(0.005)
            path = ctypes.create_string_buffer(encode(self._piece(number)))
            return ctypes.addressof(path) if long_call.goes_on else 0

        job = self._work.job(self._array, output, long_call)
        try:
            long_call.run("python_join_pieces", ctypes.byref(job),
                          ctypes.c_size_t(len(self._blocks)), _FindPiece(long_call.callback(find)),
                          ctypes.byref(result))
        finally:
            self._stop()
        report = report_of(result)
        del report["device"], report["backend"]  # Each worker has its own.
        return report

    def _piece(self, number: int) -> str:
        return os.path.join(self._folder, f"{number:09}")

    def _has_piece(self, number: int) -> bool:
        is_over: bool = self._meshing.done()
        if os.path.exists(self._piece(number)):
            return True
        if is_over:
            self._meshing.result()
            # A network's file system may remember that the file was missing, until it is listed.
            if os.path.basename(self._piece(number)) not in os.listdir(self._folder):
                raise OSError(f"the workers are done, but {self._folder} lacks their pieces")
        return is_over

    def _tasks(self) -> list[Any]:
        array, samples = self._array, None
        if dask.is_dask_collection(array):
            depth = {axis: (0, REACH * (len(self._lengths[axis]) > 1)) for axis in range(3)}
            samples = dask.array.overlap.overlap(array.rechunk(self._lengths), depth, "none")
            samples = samples.to_delayed()
        tasks = []
        for number, block in enumerate(self._blocks):
            task = _MeshBlock(self._work, block, self._piece(number), array.dtype,
                              array if samples is None else None)
            # Where nothing else decides, Dask starts with the greatest key.
            key = (f"mesh-{os.path.basename(self._folder)}", f"{len(self._blocks) - number:09}")
            arguments = () if samples is None else (samples[block.index],)
            tasks.append(dask.delayed(task, name=key[0])(*arguments, dask_key_name=key))
        return tasks

    def _start(self, beside: str) -> None:
        self._folder = tempfile.mkdtemp(prefix=".isomarch-", dir=beside)
        os.chmod(self._folder, os.stat(beside).st_mode)  # The workers may be another user's.
        everything = dask.delayed(len)(self._tasks())
        if self._client is not None:
            self._meshing = self._client.compute(everything)
        else:
            thread = concurrent.futures.ThreadPoolExecutor(1)
            self._meshing = thread.submit(everything.compute)
            thread.shutdown(wait=False)

    def _stop(self) -> None:
        if self._meshing is not None:
            self._meshing.cancel()
        if self._folder:
            # Blocks that are under way then fail, which stops a local scheduler too.
            os.rename(self._folder, self._folder + "-done")
            shutil.rmtree(self._folder + "-done", ignore_errors=True)


def _default_client() -> Any:
    try:
        return sys.modules["distributed"].default_client()
    except (KeyError, ValueError):
        return None
