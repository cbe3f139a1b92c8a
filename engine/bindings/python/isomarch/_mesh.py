"""A mesh as arrays, and what can be done with it."""

import ctypes
import math
from collections.abc import Iterable, Sequence
from ctypes import byref, c_char_p, c_int, c_uint64, c_void_p
from dataclasses import KW_ONLY, dataclass, field, replace
from typing import Any, Generic, TypeVar

import numpy as np
from numpy.typing import DTypeLike

from . import _structs
from ._library import Array, Handle, array_at, call, encode, warn
from ._long_call import LongCall
from ._options import Path

Arrays = TypeVar("Arrays")

_OF_VERTICES = "vertices", "normals", "colors", "values"
_TakeText = ctypes.CFUNCTYPE(None, c_char_p)
_TakeBytes = ctypes.CFUNCTYPE(None, c_void_p, c_void_p, c_int)


@dataclass
class Origin:
    """What a job knows of its mesh beyond the arrays, for writing it as the command does."""

    source: str = ""
    has_y_up: bool = False
    # Rounding to well below the gap is safe for as long as the mesh keeps its extent.
    vertex_gap: float = 0
    extent: float = 0
    crease_angle: float = 0
    on_crease: Array | None = None


@dataclass(eq=False, repr=False)
class Mesh(Generic[Arrays]):
    """Triangles in world space. The arrays are NumPy's, or CudaArrays if the input was on a GPU."""

    vertices: Arrays
    """(n, 3) floats."""
    faces: Arrays
    """(m, 3) vertex numbers, counter-clockwise seen from outside."""
    normals: Arrays | None = None
    """(n, 3), outward and of unit length."""
    _: KW_ONLY
    colors: Arrays | None = None
    """(n, 3) sRGB from 0 to 1, with `color_by`."""
    values: Arrays | None = None
    """(n,), what those colours stand for."""

    parts: "list[Mesh[Arrays]]" = field(default_factory=list)
    """One for each label or level. Their vertices are stretches of this mesh's."""
    name: str = ""
    label: int | None = None
    color: tuple[int, int, int] = (200, 200, 200)
    """These three are for a part."""

    report: dict[str, Any] = field(default_factory=dict)
    """What `isomarch mesh --json` prints."""
    _origin: Origin = field(default_factory=Origin)

    @staticmethod
    def from_parts(parts: "Iterable[Mesh[Any]]") -> "Mesh[Array]":
        """One mesh of copies of these, such as some parts of another, or ones that have changed."""
        own = [replace(part, **{name: np.asarray(array) for name in (*_OF_VERTICES, "faces")
                                if (array := getattr(part, name)) is not None}) for part in parts]
        if not own:
            raise ValueError("a mesh needs at least one part")
        shared = {key: own[0].report.get(key, "") for key in ("units", "space")}
        return joined(own, shared, own[0]._origin)

    @property
    def area(self) -> float:
        return float(self._measure().area)

    @property
    def volume(self) -> float | None:
        """None unless the mesh is closed."""
        measured = self._measure()
        return float(measured.volume) if measured.closed else None

    @property
    def closed(self) -> bool:
        return bool(self._measure().closed)

    def save(self, path: Path) -> None:
        """Writes the format that the ending names. The file appears whole or not at all."""
        parts = self._named_parts()
        options = _structs.WriteOptions(
            source=encode(self._origin.source), units=encode(self.report.get("units", "")),
            space=_structs.SPACES.index(self.report.get("space", "")), part_count=len(parts),
            parts=(_structs.Part * len(parts))(*(part._as_part() for part in parts)))
        if "level" in self.report and not parts:
            options.level = ctypes.pointer(ctypes.c_double(self.report["level"]))
        writer, written = Handle("writer"), _structs.WriteReport()
        call("writer_create", encode(path), byref(options), byref(writer))
        for index, part in enumerate(parts or [self]):
            if parts:
                call("writer_begin_part", writer, index)
            call("writer_add", writer, part._to_native())
        call("writer_finish", writer, byref(written))

        advice: list[bytes] = []
        call("python_advise_on_file", encode(path), byref(options),
             c_uint64(written.merged_vertices), _TakeText(advice.append))
        warn(map(bytes.decode, advice), stacklevel=2)

    def to_trimesh(self) -> Any:
        """A `trimesh.Trimesh`, with copies of the arrays."""
        import trimesh

        colors = self._shown_colors()
        return trimesh.Trimesh(
            np.array(self.vertices), np.array(self.faces), process=False,
            vertex_normals=None if self.normals is None else np.array(self.normals),
            vertex_colors=None if colors is None else np.uint8(np.round(255 * colors)))

    def to_pyvista(self) -> Any:
        """A `pyvista.PolyData`, with point arrays `Normals`, `RGB`, `value` and cells' `label`."""
        import pyvista

        surface = pyvista.PolyData.from_regular_faces(np.array(self.vertices), np.array(self.faces))
        for name, array in ("RGB", self._shown_colors()), ("value", self.values):
            if array is not None:
                surface.point_data[name] = np.array(array)
        if self.normals is not None and surface.n_points > 0:
            surface.point_data.active_normals = np.array(self.normals)
        if self.parts:
            surface.cell_data["label"] = np.repeat([part.label or 0 for part in self.parts],
                                                   [_count(part.faces) for part in self.parts])
        return surface

    def __repr__(self) -> str:
        name = f" {self.name!r}" if self.name else ""
        parts = f", {len(self.parts)} parts" if self.parts else ""
        return (f"<isomarch.Mesh{name}: {_count(self.vertices)} vertices, "
                f"{_count(self.faces)} faces{parts}>")

    def _repr_png_(self) -> bytes | None:
        if _count(self.faces) == 0:
            return None
        shown: Mesh[Any] = Mesh(self.vertices, self.faces, self.normals,
                                colors=self._shown_colors(), _origin=self._origin)
        pieces: list[bytes] = []
        take = _TakeBytes(lambda _, data, size: pieces.append(ctypes.string_at(data, size)))
        LongCall().run("python_draw_png", shown._to_native(), self._origin.has_y_up, take)
        return b"".join(pieces)

    def __setstate__(self, state: dict[str, Any]) -> None:
        self.__dict__.update(state)
        if self.parts and self._is_its_parts():
            _share_with_parts(self)

    def _is_its_parts(self) -> bool:
        parts: list[Mesh[Any]] = self.parts
        whole: Mesh[Any] = self
        return (np.array_equal(whole.vertices, np.concatenate([part.vertices for part in parts]))
                and np.array_equal(whole.faces, _all_faces(parts)))

    def _named_parts(self) -> "list[Mesh[Arrays]]":
        if self.parts and not self._is_its_parts():
            raise ValueError("the mesh is no longer its parts together; set parts = [] to use its "
                             "own arrays, or use Mesh.from_parts(mesh.parts)")
        return self.parts or ([self] if self.name else [])

    def _shown_colors(self) -> Array | None:
        parts = self._named_parts()
        if self.colors is not None:
            return np.asarray(self.colors)
        if not parts:
            return None
        colors = np.array([part.color for part in parts], np.float32) / 255
        return np.repeat(colors, [_count(part.vertices) for part in parts], axis=0)

    def _as_part(self) -> _structs.Part:
        red, green, blue = self.color
        return _structs.Part(name=encode(self.name), label=self.label or 0,
                             color=bytes((red, green, blue)))

    def _measure(self) -> _structs.Measurements:
        measured = _structs.Measurements()
        call("mesh_measure", Mesh(self.vertices, self.faces)._to_native(), byref(measured))
        return measured

    def _to_native(self) -> Handle:
        origin, count = self._origin, _count(self.vertices)
        arrays = {
            "positions": _checked("vertices", self.vertices, (count, 3), np.float64),
            "triangles": _checked("faces", self.faces, (_count(self.faces), 3), np.uint32),
            "normals": _checked("normals", self.normals, (count, 3), np.float32),
            "colors": _checked("colors", self.colors, (count, 3), np.float32),
            "values": _checked("values", self.values, (count,), np.float32),
        }
        if origin.on_crease is not None and len(origin.on_crease) == count:
            arrays["on_crease"] = origin.on_crease
        given = _structs.MeshArrays(
            vertex_count=count, triangle_count=_count(self.faces), crease_angle=origin.crease_angle,
            **{name: array.ctypes.data for name, array in arrays.items() if array is not None})
        if origin.vertex_gap > 0 and math.isclose(extent_of(arrays["positions"]), origin.extent):
            given.vertex_gap = origin.vertex_gap
        mesh = Handle("mesh")
        call("mesh_create", byref(given), byref(mesh))
        return mesh


def _count(array: Any) -> int:
    return len(array)


def _checked(name: str, array: Any, shape: tuple[int, ...], dtype: DTypeLike) -> Array | None:
    if array is None:
        return None
    checked = np.ascontiguousarray(array, dtype)
    if checked.shape != shape:
        raise ValueError(f"{name} must be of shape {shape}, not {checked.shape}")
    return checked


def extent_of(points: Any) -> float:
    return max(float(np.ptp(points[:, axis])) for axis in range(3)) if len(points) else 0


def _index_type(vertex_count: int) -> DTypeLike:
    return np.int32 if vertex_count < 2**31 else np.uint32


def from_native(handle: Handle, report: dict[str, Any], origin: Origin) -> Mesh[Array]:
    """Its arrays are those of the native mesh, which nothing else reads any more."""
    given = _structs.MeshArrays()
    call("mesh_get_arrays", handle, byref(given))
    count = given.vertex_count

    def if_there(address: int | None, shape: tuple[int, ...], dtype: DTypeLike) -> Array | None:
        return array_at(address, shape, dtype, handle) if address else None

    return Mesh(
        array_at(given.positions, (count, 3), np.float64, handle),
        array_at(given.triangles, (given.triangle_count, 3), _index_type(count), handle),
        array_at(given.normals, (count, 3), np.float32, handle),
        colors=if_there(given.colors, (count, 3), np.float32),
        values=if_there(given.values, (count,), np.float32), report=report,
        _origin=Origin(origin.source, origin.has_y_up, given.vertex_gap,
                       extent_of(np.array(report["bounds"])), given.crease_angle,
                       if_there(given.on_crease, (count,), np.uint8)))


def _all_faces(parts: Sequence[Mesh[Any]]) -> Array:
    starts = np.cumsum([0] + [len(part.vertices) for part in parts])
    dtype = np.dtype(_index_type(starts[-1]))
    return np.concatenate([np.empty((0, 3), dtype)] + [
        np.asarray(part.faces, dtype) + dtype.type(start) for part, start in zip(parts, starts)])


def _share_with_parts(whole: Mesh[Any]) -> None:
    start = 0
    for part in whole.parts:
        stretch = slice(start, start := start + len(part.vertices))
        for name in _OF_VERTICES:
            if (array := getattr(whole, name)) is not None:
                setattr(part, name, array[stretch])


def joined(parts: Sequence[Mesh[Array]], report: dict[str, Any], origin: Origin) -> Mesh[Array]:
    """One mesh of all the parts, whose arrays for vertices become views of its own."""
    whole: Mesh[Array] = Mesh(np.empty((0, 3)), _all_faces(parts), parts=list(parts), report=report,
                              _origin=origin)
    for name in _OF_VERTICES:
        arrays = [getattr(part, name) for part in parts if len(part.vertices) > 0]
        if arrays and all(array is not None for array in arrays):
            setattr(whole, name, np.concatenate(arrays))
    _share_with_parts(whole)
    for part in parts:
        part.faces = part.faces.copy()  # So that the native mesh can go.
    return whole
