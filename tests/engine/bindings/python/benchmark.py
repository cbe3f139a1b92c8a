"""Times the Python package beside its peers. docs/performance.md has the method."""

import argparse
import importlib.util
import os
import statistics
import tempfile
import time

import numpy as np

import isomarch


def median_ms(*works, runs):
    """The works take turns, so that a busy moment meets them all."""
    times = [[] for _ in works]
    for _ in range(runs + 1):
        for work, its_times in zip(works, times):
            start = time.perf_counter()
            work()
            its_times.append(1000 * (time.perf_counter() - start))
    return [statistics.median(its_times[1:]) for its_times in times]


def coordinates(module, side, **where):
    u = (module.arange(side, dtype=module.float32, **where) + 0.5) / side
    return u[:, None, None], u[None, :, None], u[None, None, :]


def sphere(module, side, **where):
    return 0.45 - module.sqrt(sum((u - 0.5) ** 2 for u in coordinates(module, side, **where)))


def gyroid(module, side, **where):
    x, y, z = (2 * np.pi * side / 64 * u for u in coordinates(module, side, **where))
    return sum(module.sin(a) * module.cos(b) for a, b in ((x, y), (y, z), (z, x)))


def against_skimage(arguments):
    import nibabel
    import skimage.measure

    print(f"ms on {len(os.sched_getaffinity(0))} cores, with scikit-image {skimage.__version__}")
    for name, volume, level, runs in (
        ("brain", np.asarray(nibabel.load(arguments.brain).dataobj), 60.5, 7),
        ("gyroid-256", gyroid(np, 256), 0.1, 7),
        ("sphere-32", sphere(np, 32), 0, 301),
    ):
        ours, theirs = median_ms(lambda: isomarch.marching_cubes(volume, level),
                                 lambda: skimage.measure.marching_cubes(volume, level), runs=runs)
        print(f"{name:12}{ours:10.3f}{theirs:10.3f}{theirs / ours:8.1f} times")


def on_cuda(_):
    import torch

    def timed(march):
        def work():
            tensors = [torch.from_dlpack(array) for array in march()]
            torch.cuda.synchronize()
            return tensors

        return median_ms(work, runs=101)[0]

    def arrays_of(mesh):
        return mesh.vertices, mesh.faces, mesh.normals

    print(f"ms from a CUDA tensor to CUDA tensors, on {torch.cuda.get_device_name()}")
    for name, field, level in ("sphere-512", sphere, 0), ("gyroid-512", gyroid, 0.1):
        tensor = field(torch, 512, device="cuda")
        times = {"mesh": timed(lambda: arrays_of(isomarch.mesh(tensor, level=level))),
                 "marching_cubes": timed(lambda: isomarch.marching_cubes(tensor, level)),
                 "a copy of the tensor": timed(lambda: [tensor.clone()])}
        if importlib.util.find_spec("diso"):
            peer = importlib.import_module("diso").DiffMC(torch.float32).cuda()
            times["DISO"] = timed(lambda: peer(tensor, isovalue=level))
        print(f"{name:12}" + ", ".join(f"{way} {ms:.3f}" for way, ms in times.items()))


def grains(block_info=None):
    """A chunk of a noisy scan: a ball of radius 40 in each cube of 256 samples."""
    box = block_info[None]["array-location"]
    x, y, z = np.ix_(*(np.arange(*span, dtype="f4") % 256 - 128 for span in box))
    samples = np.clip(128 + 40 * (40 - np.sqrt(x * x + y * y + z * z)), 40, 200).astype("u1")
    noise = np.random.default_rng([start for start, _ in box]).integers(0, 16, samples.shape, "u1")
    return samples + noise


def on_workers(arguments):
    import dask.array
    import distributed

    cores = sorted(os.sched_getaffinity(0))
    with tempfile.TemporaryDirectory() as folder:
        chunks = ((128,) * (arguments.side // 128),) * 3
        dask.array.map_blocks(grains, chunks=chunks, meta=np.zeros((0, 0, 0), "u1")).to_zarr(
            f"{folder}/scan.zarr")
        print(f"seconds for {arguments.side}^3 bytes in Zarr, to PLY")
        alone = None
        for count in (count for count in arguments.workers if count <= len(cores)):
            os.sched_setaffinity(0, cores[:count])  # The workers inherit it.
            with distributed.Client(n_workers=count, threads_per_worker=1, memory_limit=None,
                                    host="127.0.0.1", dashboard_address=None) as client:
                client.run(lambda: importlib.import_module("isomarch.dask") and None)
                client.run(lambda: importlib.import_module("zarr") and None)
                report = isomarch.dask.mesh(f"{folder}/scan.zarr", level=128, client=client,
                                            output=f"{folder}/scan.ply")
            alone = alone or report["seconds"]
            print(f"{count:3} workers{report['seconds']:8.2f}{alone / report['seconds']:8.1f} "
                  f"times, {report['triangles']} triangles")


SECTIONS = {"skimage": against_skimage, "cuda": on_cuda, "dask": on_workers}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("section", choices=SECTIONS)
    parser.add_argument("--brain", default="/usr/share/mricron/templates/ch2better.nii.gz")
    parser.add_argument("--side", type=int, default=2048)
    parser.add_argument("--workers", type=int, nargs="+", default=[1, 2, 4, 8, 16])
    given = parser.parse_args()
    SECTIONS[given.section](given)
