"""The structs of <isomarch/isomarch.h> that the package uses."""

import ctypes
from ctypes import (CFUNCTYPE, POINTER, c_char_p, c_double, c_float, c_int32, c_int64, c_size_t,
                    c_uint32, c_uint64, c_void_p)
from typing import Any

SAMPLE_TYPES = ("bool", "uint8", "int8", "uint16", "int16", "uint32", "int32", "uint64", "int64",
                "float16", "float32", "float64")
SPACES = ("", "RAS", "LPS", "LAS")
OK, ERROR_FILE_ACCESS = 0, 2


class Sized(ctypes.Structure):
    _fields_: list[Any] = [("struct_size", c_size_t)]

    def __init__(self, **members: object) -> None:
        super().__init__(struct_size=ctypes.sizeof(self), **members)


class Region(ctypes.Structure):
    _fields_ = [("origin", c_int32 * 3), ("size", c_int32 * 3)]


Report = CFUNCTYPE(c_int32, c_void_p, c_char_p, c_double)
Read = CFUNCTYPE(c_int32, c_void_p, POINTER(Region), c_void_p)


class Progress(ctypes.Structure):
    _fields_ = [("report", Report), ("user", c_void_p)]


class VolumeInfo(Sized):
    _fields_ = [("size", c_int32 * 3), ("type", c_int32), ("to_world", c_double * 12),
                ("slope", c_double), ("intercept", c_double), ("inside", c_int32),
                ("space", c_int32), ("units", c_char_p)]


class ExtractOptions(Sized):
    _fields_ = [("level", c_double), ("inside", c_int32), ("cap", c_int32),
                ("missing", c_int32), ("mode", c_int32)]


class StandIn(Sized):
    _fields_ = [("name", c_char_p), ("info", POINTER(VolumeInfo)), ("samples", c_void_p),
                ("read", Read), ("user", c_void_p)]


class Job(Sized):
    _fields_ = [("arguments", POINTER(c_char_p)), ("stand_ins", POINTER(StandIn)),
                ("argument_count", c_uint32), ("stand_in_count", c_uint32), ("progress", Progress)]


class MeshArrays(Sized):
    _fields_ = [("vertex_count", c_size_t), ("triangle_count", c_size_t), ("positions", c_void_p),
                ("normals", c_void_p), ("triangles", c_void_p), ("colors", c_void_p),
                ("values", c_void_p), ("material_indices", c_void_p),
                ("material_weights", c_void_p), ("vertex_gap", c_double),
                ("crease_angle", c_double), ("on_crease", c_void_p)]


class Measurements(Sized):
    _fields_ = [("area", c_double), ("volume", c_double), ("bounds", c_double * 6),
                ("components", c_uint64), ("genus", c_uint64), ("closed", c_int32)]


class Part(Sized):
    _fields_ = [("name", c_char_p), ("label", c_int64), ("color", c_char_p), ("opacity", c_float),
                ("reserved", c_int32)]


class WriteReport(Sized):
    _fields_ = [("merged_vertices", c_uint64)]


class WriteOptions(Sized):
    _fields_ = [("scale", c_double), ("center", c_double * 3), ("source", c_char_p),
                ("level", POINTER(c_double)), ("units", c_char_p), ("space", c_int32),
                ("part_count", c_uint32), ("parts", POINTER(Part))]
