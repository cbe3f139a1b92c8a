#!/usr/bin/python3
"""Times the CPU mesher and finishing against VTK, on the same cores in the same run.

Needs Debian's python3-vtk9, python3-numpy and mricron-data. Both sides use every core that this
process may, so `taskset -c 0-3 tests/engine/cpu/compare_with_vtk.py` compares them on four.
"""

import argparse
import json
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
from vtkmodules.util.numpy_support import numpy_to_vtk, vtk_to_numpy
from vtkmodules.vtkCommonDataModel import vtkImageData
from vtkmodules.vtkFiltersCore import (vtkFlyingEdges3D, vtkQuadricDecimation,
                                       vtkWindowedSincPolyDataFilter)
from vtkmodules.vtkFiltersModeling import vtkHausdorffDistancePointSetFilter
from vtkmodules.vtkIOGeometry import vtkOBJWriter, vtkSTLReader, vtkSTLWriter
from vtkmodules.vtkIOImage import vtkNIFTIImageReader

ROOT = Path(__file__).resolve().parents[3]
BRAIN_LEVEL = 60.5


def centres(size):
    """The z, y and x of the samples in the unit cube, shaped to broadcast."""
    return np.ix_(*[(np.arange(size) + 0.5) / size] * 3)


def image_of(samples):
    image = vtkImageData()
    image.SetDimensions(*samples.shape[::-1])
    image.GetPointData().SetScalars(numpy_to_vtk(samples.astype(np.float32).ravel()))
    return image


def sphere(size):
    return image_of(np.sqrt(sum((u - 0.5) ** 2 for u in centres(size))) - 0.45)


def gyroid(size):
    z, y, x = (2 * np.pi * size / 64 * u for u in centres(size))
    return image_of(np.sin(x) * np.cos(y) + np.sin(y) * np.cos(z) + np.sin(z) * np.cos(x))


def read(reader, path):
    reader.SetFileName(str(path))
    reader.Update()
    return reader.GetOutput()


def read_nifti(path):
    return read(vtkNIFTIImageReader(), path)


def flying_edges(image, level):
    """The same output as ours: positions, normals and triangles, and nothing more."""
    mesher = vtkFlyingEdges3D()
    mesher.SetInputData(image)
    mesher.SetValue(0, level)
    mesher.ComputeNormalsOn()
    mesher.ComputeScalarsOff()
    mesher.Update()
    return mesher.GetOutput()


def export_with_vtk(source, target):
    writer = vtkOBJWriter()
    writer.SetInputData(flying_edges(read_nifti(source), BRAIN_LEVEL))
    writer.SetFileName(str(target))
    writer.Write()


def finish_with_vtk(source, target):
    """Returns the smoothed surface, before it is simplified."""
    smoother = vtkWindowedSincPolyDataFilter()
    smoother.SetInputData(flying_edges(read_nifti(source), BRAIN_LEVEL))
    smoother.SetNumberOfIterations(10)
    smoother.NormalizeCoordinatesOn()
    decimator = vtkQuadricDecimation()
    decimator.SetInputConnection(smoother.GetOutputPort())
    decimator.SetTargetReduction(0.9)
    writer = vtkSTLWriter()
    writer.SetInputConnection(decimator.GetOutputPort())
    writer.SetFileTypeToBinary()
    writer.SetFileName(str(target))
    writer.Write()
    return smoother.GetOutput()


def distances(fine, coarse):
    """The mean and the largest, from each surface's vertices to the other surface."""
    measure = vtkHausdorffDistancePointSetFilter()
    measure.SetInputData(0, fine)
    measure.SetInputData(1, coarse)
    measure.SetTargetDistanceMethodToPointToCell()
    measure.Update()
    both = np.concatenate([vtk_to_numpy(measure.GetOutput(i).GetPointData().GetArray("Distance"))
                           for i in (0, 1)])
    return both.mean(), both.max()


def median_ms(work, runs):
    times = []
    for _ in range(1 + runs):
        start = time.perf_counter()
        work()
        times.append(1000 * (time.perf_counter() - start))
    return statistics.median(times[1:])


def isomarch(options, *arguments):
    command = [options.isomarch, *arguments, "--device", "cpu"]
    return subprocess.run(list(map(str, command)), check=True, stdout=subprocess.PIPE).stdout


def report(name, ours, theirs):
    print(f"{name:<20}{ours:>12.1f}{theirs:>10.1f}{theirs / ours:>8.2f}", flush=True)


def compare_meshing(options, name, image, level):
    bench = isomarch(options, "bench", "--only", name, "--runs", options.runs,
                     "--brain", options.brain, "--json")
    (ours,) = json.loads(bench)["workloads"]
    vertices = flying_edges(image, level).GetNumberOfPoints()
    if vertices != ours["vertices"]:
        sys.exit(f"{name}: VTK makes {vertices} vertices and Isomarch {ours['vertices']}")
    report(name, ours["methods"]["scan"]["median_ms"],
           median_ms(lambda: flying_edges(image, level), options.runs))


def compare_export(options):
    """Our time is a whole process's. VTK's leaves out starting Python and loading VTK."""
    with tempfile.TemporaryDirectory() as folder:
        obj = Path(folder) / "brain.obj"

        def fresh(export):
            # Replacing a file makes some file systems wait for the disk.
            return median_ms(lambda: (export(), obj.unlink()), options.runs)

        report("brain, file to OBJ",
               fresh(lambda: isomarch(options, "mesh", options.brain, "--level", BRAIN_LEVEL,
                                      "-o", obj)),
               fresh(lambda: export_with_vtk(options.brain, obj)))


def compare_finishing(options):
    with tempfile.TemporaryDirectory() as folder:
        fine, ours, theirs = (Path(folder) / f"{name}.stl" for name in ("fine", "ours", "theirs"))
        smooth = (options, "mesh", options.brain, "--level", BRAIN_LEVEL, "--smooth", 10)
        smoothed = []
        report("brain, finished STL",
               median_ms(lambda: isomarch(*smooth, "--simplify", 0.1, "-o", ours), options.runs),
               median_ms(lambda: smoothed.append(finish_with_vtk(options.brain, theirs)), 1))
        isomarch(*smooth, "-o", fine)
        for name, own, other in zip(
                ("  mean distance, um", "  largest, um"),
                distances(read(vtkSTLReader(), fine), read(vtkSTLReader(), ours)),
                distances(smoothed[-1], read(vtkSTLReader(), theirs))):
            report(name, 1000 * own, 1000 * other)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--isomarch", default=ROOT / "build/bin/isomarch")
    parser.add_argument("--brain", default="/usr/share/mricron/templates/ch2better.nii.gz")
    parser.add_argument("--runs", type=int, default=7)
    parser.add_argument("--only", choices=["meshing", "finishing"])
    options = parser.parse_args()

    print(f"{'':<20}{'Isomarch ms':>12}{'VTK ms':>10}{'ratio':>8}")
    if options.only != "finishing":
        compare_meshing(options, "sphere-512", sphere(512), 0)
        compare_meshing(options, "gyroid-512", gyroid(512), 0.1)
        compare_meshing(options, "gyroid-256", gyroid(256), 0.1)
        compare_meshing(options, "brain", read_nifti(options.brain), BRAIN_LEVEL)
        compare_export(options)
    if options.only != "meshing":
        compare_finishing(options)


if __name__ == "__main__":
    main()
