"""CUDA arrays. These need NVIDIA's GPU and PyTorch; tensor_mesher_test.cpp has what does not."""

import concurrent.futures

import numpy as np
import pytest

import isomarch
from shapes import ball, signed_volume, sorted_rows, three_labels, waves

torch = pytest.importorskip("torch")
if not torch.cuda.is_available():
    pytest.skip("there is no CUDA device", allow_module_level=True)

AFFINE = np.array([[0, -2, 0, 10], [1.5, 0, 0.25, -3], [0, 0, -1, 40]])


def on_gpu(array):
    return torch.tensor(array, device="cuda")


def check_alike(ours, expected, tolerance=1e-3):
    """Each is the vertices, the faces and any more arrays for vertices."""
    ours = [torch.from_dlpack(array) for array in ours]
    assert all(array.is_cuda for array in ours)
    ours = [array.cpu().numpy() for array in ours]
    assert [array.shape for array in ours] == [array.shape for array in expected]
    assert signed_volume(*ours[:2]) == pytest.approx(signed_volume(*expected[:2]), rel=1e-3)
    nearest = torch.cdist(*(torch.tensor(each[0]).double() for each in (ours, expected))).argmin(1)
    for array, wanted in zip([ours[0], *ours[2:]], [expected[0], *expected[2:]]):
        assert np.allclose(array, wanted[nearest], atol=3 * tolerance)


def arrays_of(mesh):
    return mesh.vertices, mesh.faces, mesh.normals


@pytest.mark.parametrize("options", [
    {}, {"level": 0.3, "spacing": (2, 1, 0.5), "step_size": 2}, {"gradient_direction": "ascent"},
    {"mask": waves(ball().shape) > 0},
])
def test_marching_cubes_is_as_on_the_cpu(options):
    check_alike(isomarch.marching_cubes(on_gpu(ball()), **options),
                isomarch.marching_cubes(ball(), **options), tolerance=2e-3)


@pytest.mark.parametrize("dtype",
                         "bool uint8 int8 int16 int32 int64 half bfloat16 float double".split())
@pytest.mark.parametrize("view",
                         [lambda t: t, lambda t: t.permute(1, 2, 0), lambda t: t[1:, ::2, 3:]])
def test_any_type_and_view(dtype, view):
    tensor = view(on_gpu(np.round(ball() * 4).clip(0)).to(getattr(torch, dtype)))
    options = {"level": 0.4, "cap": True, "affine": AFFINE}
    mesh = isomarch.mesh(tensor, **options)
    assert mesh.report["device"] == "cuda:0" and mesh.closed
    check_alike(arrays_of(mesh), arrays_of(isomarch.mesh(tensor.double().cpu(), **options)), 2e-3)


def test_options_of_the_cpu_give_cuda_arrays_too(tmp_path):
    tensor = on_gpu(ball()).requires_grad_()
    mesh = isomarch.mesh(tensor, level=0, smooth=3)
    check_alike(arrays_of(mesh), arrays_of(isomarch.mesh(ball(), level=0, smooth=3)))
    mesh.save(tmp_path / "a.ply")
    parts = isomarch.mesh(on_gpu(three_labels()), label="all").parts
    assert [torch.from_dlpack(part.faces).is_cuda for part in parts] == [True] * 3


def test_errors_and_empty_meshes():
    for level, kind in (99, ValueError), (float(ball().max()), RuntimeError):
        with pytest.raises(kind):
            isomarch.marching_cubes(on_gpu(ball()), level)
    with pytest.raises(TypeError, match="complex"):
        isomarch.mesh(on_gpu(ball()).cfloat(), level=0)
    assert torch.from_dlpack(isomarch.mesh(on_gpu(ball()), level=99).faces).shape == (0, 3)


def test_it_waits_for_the_callers_stream():
    tensor, samples = torch.zeros(ball().shape, device="cuda"), on_gpu(ball())
    isomarch.mesh(samples, level=1)
    torch.cuda.synchronize()
    with torch.cuda.stream(torch.cuda.Stream()):
        torch.cuda._sleep(500_000_000)
        tensor.copy_(samples)
        mesh = isomarch.mesh(tensor, level=0.5)
    assert len(mesh.faces) == len(isomarch.mesh(ball(), level=0.5).faces)


def test_a_result_that_was_dropped_is_not_overwritten_while_a_kernel_reads_it():
    samples, other = on_gpu(ball()), on_gpu(np.roll(ball(), 1, 0))
    expected = np.asarray(isomarch.mesh(samples, level=0).vertices)
    isomarch.release_cuda_memory()
    vertices = torch.from_dlpack(isomarch.mesh(samples, level=0).vertices)
    with torch.cuda.stream(torch.cuda.Stream()):
        torch.cuda._sleep(500_000_000)
        copy = vertices.clone()
    del vertices
    isomarch.mesh(other, level=0)
    torch.cuda.synchronize()
    assert np.array_equal(copy.cpu(), expected)


def test_results_stay_and_memory_comes_back():
    samples = on_gpu(waves((128, 128, 128)))
    first = isomarch.mesh(samples, level=0)
    expected = np.asarray(first.vertices)
    isomarch.release_cuda_memory()
    free = torch.cuda.mem_get_info()[0]
    with concurrent.futures.ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda n: isomarch.mesh(samples, level=n / 300).faces.__dlpack__() and None,
                      range(300)))
    isomarch.release_cuda_memory()
    assert free - torch.cuda.mem_get_info()[0] < 32 << 20
    assert np.array_equal(first.vertices, expected)


@pytest.mark.parametrize("name", ["cupy", "jax.numpy"])
def test_other_frameworks(name, monkeypatch):
    monkeypatch.setenv("XLA_PYTHON_CLIENT_PREALLOCATE", "false")
    module = pytest.importorskip(name)
    mesh = isomarch.mesh(module.asarray(ball())[::-1], level=0)
    vertices = np.array(module.from_dlpack(mesh.vertices).tolist())
    assert np.allclose(sorted_rows(vertices.round(1)).mean(0), (11.7, 9.6, 14.2), atol=0.1)
    assert len(vertices) == len(isomarch.mesh(ball(), level=0).vertices)
