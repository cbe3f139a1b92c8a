"""`mesh` and `export`: the command's job, on a file or an array."""

from __future__ import annotations

import json
import numbers
import os
from collections.abc import Sequence
from ctypes import byref, c_char_p, c_uint32
from typing import TYPE_CHECKING, Any, overload

from . import _structs
from ._cuda import CudaTensor, is_on_cuda, upload, why_in_main_memory
from ._library import Array, Handle, UnsupportedError, call, encode, warn
from ._long_call import LongCall, Progress
from ._mesh import Mesh, Origin, from_native, joined
from ._options import Options, Path, as_arguments, given_options
from ._placement import Placement, memory_order
from ._samples import as_array, check_shape, stand_in
from ._stores import is_store, open_store

if TYPE_CHECKING:
    from typing_extensions import Unpack

ARRAY_NAME = "<array>"
_FILE_ORDER = (0, 1, 2)
_PLACING = {"affine", "spacing", "axes", "flip", "input_units"}


@overload
def mesh(source: Path | Array, *, progress: Progress | None = None,
         **options: Unpack[Options]) -> Mesh[Array]: ...


@overload
def mesh(source: object, *, progress: Progress | None = None,
         **options: Unpack[Options]) -> Mesh[Any]: ...


def mesh(source: object, *, progress: Progress | None = None,
         **options: Unpack[Options]) -> Mesh[Any]:
    """Extracts the surface of a 3-D array, or of any input of `isomarch mesh`.

    The keywords are that command's flags, such as `level`, `cap`, `smooth` and `label`;
    `isomarch.Options` lists them. An array's axis k is coordinate k, and `affine` or `spacing`
    takes that to the world. A CUDA array gives CUDA arrays.

    `progress(stage, fraction)` is called now and then, perhaps on another thread. An exception in
    it ends the job.
    """
    given = given_options(options)
    if not is_on_cuda(source):
        return _mesh_in_main_memory(source, given, progress)
    tensor = CudaTensor.of(source)
    check_shape(tensor.shape, "the array")
    if _needs_only_the_gpu(given):
        try:
            return _mesh_on_gpu(tensor, dict(given))
        except (UnsupportedError, MemoryError) as obstacle:
            warn(why_in_main_memory(obstacle), stacklevel=2)
    return _uploaded(_mesh_in_main_memory(tensor.to_numpy(), given, progress), tensor.device)


def export(source: object, output: Path, *, progress: Progress | None = None,
           **options: Unpack[Options]) -> dict[str, Any]:
    """Like `mesh`, but straight into a file, so that the mesh need not fit in memory.

    Returns what `isomarch mesh --json` prints.
    """
    report = report_of(_run(source, given_options(options), progress, output))
    warn(report["warnings"], stacklevel=2)
    return report


def native_job(source_name: Path, options: dict[str, Any], output: Path | None,
               stand_ins: Sequence[_structs.StandIn], long_call: LongCall) -> _structs.Job:
    words = [] if output is None else ["--output", os.path.abspath(output)]
    arguments = [encode(word) for word in (*as_arguments(options), *words, "--", source_name)]
    return _structs.Job(
        arguments=(c_char_p * len(arguments))(*arguments), argument_count=len(arguments),
        stand_ins=(_structs.StandIn * len(stand_ins))(*stand_ins), stand_in_count=len(stand_ins),
        progress=long_call.progress())


def report_of(result: Handle) -> dict[str, Any]:
    text = c_char_p()
    call("job_result_get_report", result, byref(text))
    return dict(json.loads(text.value or b"{}"))


def _is_path(source: object) -> bool:
    return isinstance(source, (str, os.PathLike))


def _take_arrays(source: object, options: dict[str, Any]) -> dict[str, Any]:
    """The arrays among the input and the options, by the names that take their places."""
    arrays = {}
    for role, given in ({"array": source} | options).items():
        if role in ("array", "mask", "color_by") and not _is_path(given):
            array = CudaTensor.of(given).to_numpy() if is_on_cuda(given) else as_array(given)
            check_shape(array.shape, role if role in options else "the array")
            arrays[f"<{role}>"] = array
            if role in options:
                options[role] = f"<{role}>"
    shapes = {name: tuple(array.shape) for name, array in arrays.items()}
    if len(set(shapes.values())) > 1:
        raise ValueError(f"the arrays must be of one shape, but they are {shapes}")
    return arrays


def _placement(arrays: dict[str, Any], options: dict[str, Any]) -> Placement:
    if ARRAY_NAME not in arrays:  # Then the mask is as nibabel would load the file.
        return Placement.take({}, arrays["<mask>"].shape, _FILE_ORDER)
    array = arrays[ARRAY_NAME]
    order = memory_order(array)
    if "mask" in options and "<mask>" not in arrays:  # A file's x is the library's.
        order = _FILE_ORDER[::-1] if options.get("axes") == "zyx" else _FILE_ORDER
    return Placement.take(options, array.shape, order)


def _run(source: Any, options: dict[str, Any], progress: Progress | None,
         output: Path | None = None) -> Handle:
    if is_store(source):
        source = open_store(source, 0, options)
    elif hasattr(source, "dataobj"):  # An image of nibabel's.
        if "spacing" not in options:
            options.setdefault("affine", source.affine)
        source = source.dataobj
    arrays = _take_arrays(source, options)
    if _is_path(source) and ("<color_by>" in arrays or options.keys() & {"affine", "input_units"}):
        raise TypeError("a file says where its samples lie, so affine, input_units and an array "
                        "for color_by are only for an array")
    long_call = LongCall(progress)
    placement = _placement(arrays, options) if arrays else None
    stand_ins = [stand_in(name, array, placement, long_call)
                 for name, array in arrays.items() if placement]
    job = native_job(source if _is_path(source) else ARRAY_NAME, options, output, stand_ins,
                     long_call)
    result = Handle("job_result")
    long_call.run("job_run", byref(job), byref(result))
    return result


def _mesh_in_main_memory(source: Any, options: dict[str, Any],
                         progress: Progress | None) -> Mesh[Array]:
    result = _run(source, options, progress)
    report = report_of(result)
    warn(report["warnings"], stacklevel=3)
    is_field = "sampled_bounds" in report and not os.fspath(source).lower().endswith(".stl")
    up = options.get("up") or {"gltf": "y", "print": "z"}.get(options.get("for_", ""))
    origin = Origin(os.path.basename(os.path.abspath(source)) if _is_path(source) else "",
                    up == "y" if up else is_field)

    def mesh_at(index: int, its_report: dict[str, Any]) -> Mesh[Array]:
        handle = Handle("mesh")
        call("job_result_get_mesh", result, c_uint32(index), byref(handle), None)
        return from_native(handle, its_report, origin)

    if "labels" not in report:
        return mesh_at(0, report)
    shared = {key: report[key] for key in ("units", "space")}
    parts = [mesh_at(index, shared | part) for index, part in enumerate(report["labels"])]
    for part in parts:
        part.name, part.label = part.report["name"], part.report["label"]
        red, green, blue = part.report["color"]
        part.color = red, green, blue
    return joined(parts, report, origin)


def _needs_only_the_gpu(options: dict[str, Any]) -> bool:
    choices = {"inside": ("above", "below"), "missing": ("outside", "skip"),
               "device": ("auto", "gpu"), "backend": ("auto", "vulkan")}
    return isinstance(options.get("level"), numbers.Real) and all(
        value in choices.get(keyword, ()) if isinstance(value, str) and keyword in choices
        else keyword in _PLACING | {"level", "cap"} for keyword, value in options.items())


def _mesh_on_gpu(tensor: CudaTensor, options: dict[str, Any]) -> Mesh[Any]:
    placement = Placement.take(options, tensor.shape, memory_order(tensor))
    level = float(options["level"])
    vertices, faces, normals = tensor.mesh(placement, _structs.ExtractOptions(
        level=level, inside=1 + (options.get("inside") == "below"), cap="cap" in options,
        missing=options.get("missing") == "skip"))
    return Mesh(vertices, faces, normals, report={
        "vertices": len(vertices), "triangles": len(faces), "level": level,
        "units": placement.units, "device": f"cuda:{tensor.device}", "backend": "vulkan",
        "warnings": []})


def _uploaded(host: Mesh[Any], device: int) -> Mesh[Any]:
    for each in host, *host.parts:
        for name in "vertices", "faces", "normals", "colors", "values":
            if (array := getattr(each, name)) is not None:
                setattr(each, name, upload(array, device))
    return host
