"""isomarch.dask, on the local scheduler and on a cluster of processes."""

import os
import signal
import subprocess

import dask.array
import distributed
import numpy as np
import pytest
import zarr

import isomarch
from shapes import ball, read_obj, sorted_rows, three_labels, triangle_set, waves

AFFINE = [[0, 0.3, 0.01, 1e5], [-0.2, 0, 0, 7], [0, 0, -0.5, -3], [0, 0, 0, 1]]


def store(path, samples, chunks):
    array = zarr.open(str(path), mode="w", shape=samples.shape, chunks=chunks, dtype=samples.dtype)
    array[...] = samples
    return array


def check_like_one_piece(folder, report, samples, **options):
    expected = isomarch.export(samples, folder / "one.obj", **options)
    (vertices, faces, normals), whole = read_obj(folder / "out.obj"), read_obj(folder / "one.obj")
    assert np.array_equal(sorted_rows(np.c_[vertices, normals]), sorted_rows(np.c_[whole[::2]]))
    assert triangle_set(vertices, faces) == triangle_set(*whole[:2])
    for key in "vertices", "triangles", "closed", "area", "volume", "units":
        assert report[key] == pytest.approx(expected[key])
    assert not list(folder.glob(".*"))


@pytest.mark.parametrize("chunks",
                         [(7, 11, 13), (1, 30, 41), (22, 29, 40), (21, 3, 39), (99, 99, 99)])
@pytest.mark.parametrize("kind", ["dask", "zarr"])
@pytest.mark.parametrize("cap", [False, True])
def test_any_chunking_gives_the_mesh_of_one_piece(tmp_path, chunks, kind, cap):
    array = (dask.array.from_array(waves(), chunks) if kind == "dask"
             else store(tmp_path / "a.zarr", waves(), chunks))
    options = {"level": 0.2, "cap": cap, "affine": AFFINE}
    report = isomarch.dask.mesh(array, output=tmp_path / "out.obj", block=chunks, **options)
    check_like_one_piece(tmp_path, report, waves(), **options)


@pytest.mark.parametrize("samples, options", [
    (three_labels(), {"label": [2, 7], "spacing": (1, 2, 3)}),
    (waves().astype(">f8"), {"level": 0, "inside": "below", "axes": "zyx", "center": True}),
    (np.where(ball() > 2, np.nan, waves(ball().shape)),
     {"level": 0, "missing": "skip", "cap": True}),
    (waves()[:1], {"level": 0, "cap": True, "input_units": "um", "for_": "gltf"}),
    (np.random.default_rng(0).random((20, 40, 40)), {"level": 0.5, "memory_limit": 1}),
    (ball(), {"level": 0, "backend": "opengl", "block": (12, 20, 14)}),
], ids=lambda case: ",".join(case) if isinstance(case, dict) else "")
def test_options_work_in_blocks(tmp_path, samples, options):
    uneven = tuple((length // 3, length - length // 3) for length in samples.shape)
    report = isomarch.dask.mesh(dask.array.from_array(samples, uneven), output=tmp_path / "out.obj",
                                **options)
    options.pop("block", None)
    check_like_one_piece(tmp_path, report, samples, **options)


def test_a_tolerance_keeps_the_mesh_sound_and_near(tmp_path, command):
    samples = ball((60, 60, 60), (30.2, 29.1, 31.7), 25)
    report = isomarch.dask.mesh(samples, level=0, tolerance=0.3, block=(30, 30, 30),
                                output=tmp_path / "out.obj")
    vertices, faces, normals = read_obj(tmp_path / "out.obj")
    assert len(faces) < len(isomarch.mesh(samples, level=0).faces) / 4
    assert 0 < report["deviation"] <= 0.3
    points = np.r_[vertices, vertices[faces].mean(1)] - (30.2, 29.1, 31.7)
    assert np.abs(np.linalg.norm(points, axis=1) - 25).max() < 0.32
    assert (normals * points[: len(normals)]).sum(1).min() > 0
    subprocess.run([command.program, "check", tmp_path / "out.obj"], check=True)


def write_image(path, nested):
    samples = np.zeros((1, 2, *ball().shape), "f4")
    samples[0, 1] = ball()
    image = {
        "axes": [{"name": "t", "type": "time"}, {"name": "c", "type": "channel"},
                 *({"name": name, "type": "space", "unit": "micrometer"} for name in "zyx")],
        "datasets": [{"path": name, "coordinateTransformations": [
            {"type": "scale", "scale": [1, 1, 4 * step, 2 * step, step]},
            {"type": "translation", "translation": [0, 0, 300, 200, 100]}]}
            for name, step in (("full", 1), ("half", 2))],
        "coordinateTransformations": [{"type": "scale", "scale": [1, 1, 10, 10, 10]}],
    }
    group = zarr.open_group(str(path), mode="w")
    group.attrs.update({"ome": {"multiscales": [image]}} if nested else {"multiscales": [image]})
    store(path / "full", samples, (1, 1, 8, 8, 8))
    store(path / "half", samples[..., ::2, ::2, ::2], (1, 1, 8, 8, 8))


@pytest.mark.parametrize("nested, pyramid_level", [(False, 0), (True, 1)])
def test_an_ome_image_brings_its_scale_offset_and_unit(tmp_path, nested, pyramid_level):
    write_image(tmp_path / "a.zarr", nested)
    with pytest.raises(ValueError, match="2 channels"):
        isomarch.dask.mesh(tmp_path / "a.zarr", level=0, output=tmp_path / "out.obj")
    report = isomarch.dask.mesh(tmp_path / "a.zarr", level=0, channel=1, units="mm",
                                pyramid_level=pyramid_level, output=tmp_path / "out.obj")
    lower, upper = np.array(report["bounds"]) * 1000
    assert (lower + upper) / 2 == pytest.approx([1142, 2192, 3452], abs=3)
    assert upper - lower == pytest.approx([150, 300, 600], rel=0.02)


def test_the_options_for_an_ome_image_go_by_the_names_of_its_axes(tmp_path):
    write_image(tmp_path / "a.zarr", False)
    mesh = isomarch.mesh(tmp_path / "a.zarr", level=0, channel=1, spacing=(3, 2, 1), flip="z")
    assert mesh.vertices.mean(0) == pytest.approx([1042.6, 2019.2, 3000 + 23 - 11.3], abs=0.1)
    assert mesh.report["units"] == "micrometer"


def test_masked_chunks_are_missing(tmp_path):
    samples = np.ma.array(three_labels(), mask=waves(three_labels().shape) > 0.5)
    chunked = dask.array.from_array(samples, 5)
    assert isomarch.mesh(chunked, level=0.5).area < isomarch.mesh(samples.data, level=0.5).area
    for array in samples, chunked:
        report = isomarch.dask.mesh(array, level=0.5, output=tmp_path / "out.obj")
        check_like_one_piece(tmp_path, report, samples, level=0.5)


def test_a_worker_that_does_not_see_the_store_fails(tmp_path, monkeypatch):
    def leave(stage, fraction):
        os.chdir("/")

    monkeypatch.chdir(tmp_path)
    store("a.zarr", ball(), (8, 8, 8))
    options = {"level": 0, "output": tmp_path / "out.obj", "progress": leave}
    assert isomarch.dask.mesh("a.zarr", **options)["closed"]
    os.chdir(tmp_path)
    array = zarr.open("a.zarr", mode="r")
    (tmp_path / "a.zarr").rename(tmp_path / "elsewhere")
    with pytest.raises(OSError, match="does not find"):
        isomarch.dask.mesh(array, **options)


def test_a_failure_leaves_the_earlier_output_and_nothing_else(tmp_path):
    def spoil(block, block_id=None):
        if block_id == (1, 1, 1):
            raise LookupError("a bad chunk")
        return block

    (tmp_path / "out.obj").write_text("earlier")
    array = dask.array.from_array(waves(), 10).map_blocks(spoil, meta=waves()[:0])
    with pytest.raises(LookupError, match="a bad chunk"):
        isomarch.dask.mesh(array, level=0, output=tmp_path / "out.obj")
    assert [path.read_text() for path in tmp_path.iterdir()] == ["earlier"]


@pytest.mark.parametrize("options, kind, cause", [
    ({}, ValueError, "give `level` a number"), ({"level": "95%"}, ValueError, "a number"),
    ({"level": 0, "smooth": 3}, TypeError, "smooth"), ({"label": "all"}, ValueError, "one label"),
    ({"level": 0, "output": "a.xyz"}, ValueError, ".stl"),
    ({"level": 0, "output": "nowhere/a.stl"}, FileNotFoundError, "nowhere"),
])
def test_a_wrong_job_is_refused_before_any_chunk_is_read(tmp_path, options, kind, cause):
    array = dask.array.zeros((9, 9, 9)).map_blocks(lambda block: 1 // 0, meta=np.zeros((0, 0, 0)))
    with pytest.raises(kind, match=cause):
        isomarch.dask.mesh(array, **options | {"output": tmp_path / options.get("output", "a.stl")})


def test_an_empty_surface_says_why(tmp_path):
    with pytest.warns(isomarch.IsomarchWarning, match="do not cross 99"):
        assert isomarch.dask.mesh(ball(), level=99, output=tmp_path / "a.stl")["triangles"] == 0


def test_a_killed_worker_costs_only_its_blocks(tmp_path):
    log, mark = tmp_path / "reads", tmp_path / "killed"
    samples = waves((40, 30, 41))

    class Fatal:
        """An array that kills the first process to read its middle."""

        shape, dtype, chunks = samples.shape, samples.dtype, (10, 10, 10)

        def __getitem__(self, box):
            with open(log, "a") as reads:
                print(os.getpid(), file=reads)
            if [span.start for span in box] == [20, 10, 10] and not mark.exists():
                mark.touch()
                os.kill(os.getpid(), signal.SIGKILL)
            return samples[box]

    options = {"level": 0.2, "cap": True}
    with distributed.Client(n_workers=3, threads_per_worker=1, host="127.0.0.1",
                            dashboard_address=None) as client:
        report = isomarch.dask.mesh(Fatal(), output=tmp_path / "out.obj", client=client, **options)
        check_like_one_piece(tmp_path, report, samples, **options)
        readers = log.read_text().split()
        assert mark.exists() and len(readers) == 4 * 3 * 4 + 1
        assert len(set(readers)) > 1 and str(os.getpid()) not in readers

        isomarch.dask.mesh(dask.array.from_array(samples, 10), output=tmp_path / "again.obj",
                           **options)
    assert (tmp_path / "again.obj").read_bytes() == (tmp_path / "out.obj").read_bytes()
