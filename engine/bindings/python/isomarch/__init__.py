"""Sound triangle meshes from volumes, labels and distance fields.

    mesh = isomarch.mesh(array_or_path, level=300, cap=True, smooth=10)
    mesh.save("skull.stl")
"""

import importlib
from types import ModuleType

from ._cuda import CudaArray, release_cuda_memory
from ._jobs import export, mesh
from ._library import IsomarchWarning, UnsupportedError, version as _version
from ._marching_cubes import marching_cubes
from ._mesh import Mesh
from ._options import Options

__all__ = [
    "CudaArray",
    "IsomarchWarning",
    "Mesh",
    "Options",
    "UnsupportedError",
    "export",
    "marching_cubes",
    "mesh",
    "release_cuda_memory",
]
__version__ = _version()


def __getattr__(name: str) -> ModuleType:
    if name == "dask":  # Dask need not be installed, and is slow to import.
        return importlib.import_module(".dask", __name__)
    raise AttributeError(f"module 'isomarch' has no attribute {name!r}")
