"""Every name and keyword of the Python package, which must be on the path."""
import importlib.util
import json
import pickle
import unittest
import warnings
from pathlib import Path

import numpy as np

import isomarch
from inputs import BLOCK, HALVES, WithInputs

AFFINE = np.diag([2.0, 2, 2, 1])


def has(module):
    return importlib.util.find_spec(module) is not None


class Package(WithInputs):
    def setUp(self):
        super().setUp()
        warnings.simplefilter("ignore", isomarch.IsomarchWarning)

    def mesh(self, source, **options):
        self.assertLessEqual(set(options), set(isomarch.Options.__annotations__))
        return isomarch.mesh(source, **isomarch.Options(**options))

    def test_names(self):
        self.assertLessEqual({"CudaArray", "IsomarchWarning", "Mesh", "Options", "UnsupportedError",
                              "export", "marching_cubes", "mesh", "release_cuda_memory"},
                             set(isomarch.__all__))
        self.assertRegex(isomarch.__version__, r"^\d+\.\d+\.\d+")
        for name in ("__dlpack__", "__dlpack_device__", "__cuda_array_interface__", "__array__"):
            self.assertTrue(hasattr(isomarch.CudaArray, name), name)
        isomarch.release_cuda_memory()

    def test_failures(self):
        self.assertTrue(issubclass(isomarch.UnsupportedError, ValueError))
        self.assertRaises(OSError, isomarch.mesh, "absent.npy")
        self.assertRaises(ValueError, isomarch.mesh, BLOCK, level=0.5, simplify=2)
        self.assertRaises(TypeError, isomarch.mesh, BLOCK, no_such_keyword=1)
        with self.assertWarns(isomarch.IsomarchWarning):
            isomarch.mesh(BLOCK, level=0.5, min_wall=9)

    def test_a_mesh(self):
        heard = []
        mesh = isomarch.mesh(source=BLOCK, level=0.5, progress=lambda *both: heard.append(both))
        self.assertEqual([(each.shape, each.dtype) for each in (mesh.vertices, mesh.faces,
                                                                mesh.normals)],
                         [((384, 3), "f8"), ((764, 3), "i4"), ((384, 3), "f4")])
        self.assertTrue(all(isinstance(stage, str) and 0 <= part <= 1 for stage, part in heard))
        self.near([mesh.area, mesh.volume], [355.1, 500.7], 0.5)
        self.assertEqual((mesh.closed, mesh.colors, mesh.values, mesh.parts, mesh.report["level"]),
                         (True, None, None, [], 0.5))
        self.near(pickle.loads(pickle.dumps(mesh)).vertices, mesh.vertices)
        self.assertIsNone(isomarch.Mesh(mesh.vertices, mesh.faces[1:]).volume)
        self.assertIs(isomarch.Mesh(mesh.vertices, mesh.faces, mesh.normals).normals, mesh.normals)
        own = isomarch.Mesh(vertices=mesh.vertices, faces=mesh.faces, normals=None, colors=None,
                            values=None, parts=[], name="own", label=3, color=(1, 2, 3), report={})
        own.save(path=Path("own.stl"))
        self.assertEqual(Path("own.stl").stat().st_size, 84 + 50 * 764)
        self.assertTrue(callable(mesh.to_trimesh) and callable(mesh.to_pyvista))
        if has("trimesh"):
            self.assertEqual(len(mesh.to_trimesh().faces), 764)
        if has("pyvista"):
            self.assertEqual(mesh.to_pyvista().n_cells, 764)

    def test_export(self):
        report = isomarch.export(source=BLOCK, output="out.obj", level=0.5, progress=None)
        self.assertEqual(isomarch.export("block.npy", "out.ply", level=0.5)["triangles"], 764)
        self.assertTrue(report["closed"] and Path("out.obj").exists())

    def test_places(self):
        def lower(source=HALVES, **options):
            return self.mesh(source, **options).vertices.min(axis=0)

        self.near(lower(label=2), [5.5, 1.5, 1.5])
        self.near(lower(label=2, axes="zyx", spacing=(2, 2, 2)), [3, 3, 11])
        self.near(lower(label=2, axes="xyz", flip="x"), [1.5, 1.5, 1.5])
        self.near(lower(label=[1, 2], affine=AFFINE, input_units="cm", units="mm"), 30)
        self.near(lower(label="nonzero", center=True, scale=2), -8)
        self.near(lower("liver.seg.nrrd", space="ras", for_="print", up="z"), [-9.5, -9.5, 1.5])

    def test_steps(self):
        def mesh(**options):
            return self.mesh(BLOCK, level=0.5, **options)

        self.assertFalse(mesh(crop=(0, 0, 0, 6, 12, 12)).closed)
        self.assertFalse(mesh(mask=np.load("lower.npy"), missing="skip").closed)
        self.assertEqual(mesh(inside="below", cap=True, min_size=1).report["components"], 2)
        self.assertEqual(mesh(inside="below", cap=True, fill_cavities=True).report["components"], 1)
        self.assertLessEqual(len(mesh(blur=1, largest=True, smooth=3, simplify=0.5).faces), 382)
        self.assertLess(mesh(tolerance=0.1).report["deviation"], 0.11)
        self.assertEqual(mesh(min_wall=1).report["thin_area"], 0)
        self.assertLess(mesh(hollow=2, drain=[(5.5, 5.5, 0, 2.5)]).volume, 470)

    def test_parts(self):
        whole = self.mesh(HALVES, label="all", combine=True, names="names.txt")
        self.assertEqual([(each.label, each.name, each.color) for each in whole.parts],
                         [(1, "left", (255, 0, 0)), (2, "right", (0, 0, 255))])
        self.near(isomarch.Mesh.from_parts(parts=whole.parts[:1]).volume, 256, 3)
        self.assertEqual(len(self.mesh(HALVES, levels=[0.5, "1sigma"]).parts), 2)
        self.assertEqual(len(self.mesh("signs.npy", signed=True, level=0.5).parts), 2)

    def test_colors(self):
        mesh = self.mesh(BLOCK, level=0.5, color_by=BLOCK, colormap="grey", color_range=(0, 1),
                         color_sampling="linear")
        self.assertEqual((mesh.colors.shape, mesh.values.shape), ((384, 3), (384,)))
        self.near(mesh.colors, 0.5, 0.02)
        self.near(self.mesh("block.npy", level=0.5, color_by="slices", color_series=1,
                            color_frame=0, color_channel=0).values, 100)

    def test_reading(self):
        self.assertTrue(self.mesh("slices", series=1, frame=0, channel=0, level=1, cap=True).closed)
        Path("bare").write_bytes(b"-" + BLOCK.astype(">u2").tobytes())
        self.near(self.mesh("bare", raw_size=(12, 12, 12), raw_type="uint16", raw_endian="big",
                            raw_offset=1, level=0.5).volume, 500.7, 0.5)

    def test_fields_and_devices(self):
        box = self.mesh("box.glsl", entry="box", set={"side": 1}, resolution=8, lipschitz=1,
                        bounds=[[-2] * 3, [2] * 3], sharp=True, device="gpu", backend="auto", gpu=0,
                        method="scan", memory_limit=64)
        self.near(box.volume, 8, 0.1)

    def test_marching_cubes(self):
        vertices, faces, normals, values = isomarch.marching_cubes(BLOCK)
        self.assertEqual([(each.shape, each.dtype) for each in (vertices, faces, normals, values)],
                         [((384, 3), "f4"), ((764, 3), "i4"), ((384, 3), "f4"), ((384,), "f4")])
        self.near(isomarch.marching_cubes(BLOCK, 0.25)[0].min(), 1.25)
        vertices, *_ = isomarch.marching_cubes(
            volume=BLOCK, level=0.5, spacing=(2, 1, 1), gradient_direction="ascent", step_size=2,
            allow_degenerate=False, method="lorensen", mask=np.ones(BLOCK.shape, bool))
        self.near(vertices.max(axis=0), [18, 9, 9])
        self.assertRaises(ValueError, isomarch.marching_cubes, BLOCK, 2)

    @unittest.skipUnless(has("dask"), "needs Dask")
    def test_dask(self):
        import dask.array
        from isomarch.dask import mesh

        array = dask.array.from_array(HALVES, chunks=6)
        report = mesh(array=array, output="out.ply", client=None, block=(6, 12, 12),
                      pyramid_level=0, progress=lambda stage, fraction: None, level=0.5,
                      inside="above", cap=True, missing="outside", affine=AFFINE, input_units="cm",
                      units="mm", device="cpu", backend="auto", memory_limit=64)
        self.assertEqual((report["triangles"], report["units"]), (764, "mm"))
        report = mesh(array, output=Path("out.stl"), label=2, tolerance=0.1, center=True, scale=2,
                      spacing=(1, 1, 1), axes="xyz", flip="x", up="z", for_="print")
        self.near(report["bounds"][1], [4, 8, 8], 0.5)
        self.assertTrue(Path("out.ply").exists() and Path("out.stl").exists())

    @unittest.skipUnless(has("dask") and has("zarr"), "needs Dask and Zarr")
    def test_dask_with_a_store(self):
        shape = [1, 1, *BLOCK.shape]
        levels = [{"path": str(level), "coordinateTransformations": [
            {"type": "scale", "scale": [1, 1] + [2**level] * 3}]} for level in (0, 1)]
        axes = [{"name": name, "type": kind}
                for name, kind in zip("tczyx", ["time", "channel"] + ["space"] * 3)]
        array = {"zarr_format": 2, "shape": shape, "chunks": shape, "dtype": "|u1", "order": "C",
                 "compressor": None, "filters": None, "fill_value": 0}
        files = {".zgroup": {"zarr_format": 2}, "0/.zarray": array, "1/.zarray": array,
                 ".zattrs": {"multiscales": [{"version": "0.4", "axes": axes, "datasets": levels}]}}
        for name, content in files.items():
            Path("block.zarr", name).parent.mkdir(exist_ok=True)
            Path("block.zarr", name).write_text(json.dumps(content))
        Path("block.zarr/1/0.0.0.0.0").write_bytes(BLOCK.tobytes())
        report = isomarch.dask.mesh("block.zarr", output="out.ply", pyramid_level=1, frame=0,
                                    channel=0, level=0.5, gpu=0)
        self.near(report["bounds"], [[3] * 3, [19] * 3])


unittest.main()
