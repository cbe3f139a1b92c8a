"""isomarch.marching_cubes, held against scikit-image's."""

import importlib.util
import inspect

import numpy as np
import pytest
import skimage.measure

import isomarch
from shapes import ball, signed_volume, waves

THEIRS = skimage.measure.marching_cubes


def by_edge(result, spacing):
    """The arrays for vertices, sorted by the grid edge that each lies on."""
    vertices, _, normals, values = result
    places = np.round(vertices / spacing, 6)
    order = np.lexsort((np.floor(places) + np.ceil(places)).T)
    return places[order], normals[order], values[order]


def test_the_signature_is_theirs():
    def parameters(function):
        return [(each.name, each.kind, each.default)
                for each in inspect.signature(function).parameters.values()]

    assert parameters(isomarch.marching_cubes) == parameters(THEIRS)


@pytest.mark.parametrize("options", [
    {}, {"level": 0.3}, {"level": 0.3, "spacing": (2, 1, 0.5)}, {"spacing": [1, 1, 1]},
    {"gradient_direction": "ascent"}, {"level": 0.3, "step_size": 2},
    {"level": 0, "step_size": 3.7}, {"allow_degenerate": False, "spacing": (1, 2, 3)},
    {"method": "lorensen"},
    {"level": 0.3, "mask": waves((24, 20, 28)) > 0},
    {"level": 0.3, "mask": waves((24, 20, 28)) > 0, "step_size": 2},
], ids=lambda options: ",".join(options))
@pytest.mark.parametrize("order", "CF")
def test_the_result_is_theirs(options, order):
    volume = np.asarray(ball(), order=order)
    ours, theirs = isomarch.marching_cubes(volume, **options), THEIRS(volume, **options)
    assert [(a.shape, a.dtype, a.flags.writeable) for a in ours] == [
        (a.shape, a.dtype, True) for a in theirs]
    center = ours[0].mean(0)
    assert signed_volume(ours[0] - center, ours[1]) == pytest.approx(
        signed_volume(theirs[0] - center, theirs[1]), rel=0.03)

    step = np.multiply(options.get("spacing", 1), int(options.get("step_size", 1)))
    (places, normals, values), (their_places, their_normals, their_values) = (
        by_edge(result, step) for result in (ours, theirs))
    assert np.abs(places - their_places).max() <= 1 / 1024
    assert np.mean((normals * their_normals).sum(1)) > 0.95
    if "mask" not in options:
        assert np.allclose(values, their_values, rtol=1e-5)


def test_values_at_the_border_are_theirs():
    volume = waves()[:, :9]
    ours, theirs = (by_edge(march(volume, 0.9, method="lorensen"), 1)
                    for march in (isomarch.marching_cubes, THEIRS))
    assert np.allclose(ours[2], theirs[2], rtol=1e-5)


def test_a_sample_on_the_level_is_outside():
    volume = np.zeros((5, 5, 5), "u1")
    volume[2, 2, 2] = 1
    vertices, faces, _, _ = isomarch.marching_cubes(volume, 0)
    assert len(faces) == len(THEIRS(volume, 0)[1]) == 8
    assert np.abs(vertices - 2).max(1) == pytest.approx(1, abs=0.001)


def test_the_default_level_ignores_nan():
    volume = ball()
    volume[0, 0, 0] = np.nan
    middle = (np.nanmin(volume) + np.nanmax(volume)) / 2
    assert np.array_equal(isomarch.marching_cubes(volume)[0],
                          isomarch.marching_cubes(volume, middle)[0])


@pytest.mark.parametrize("volume, options", [
    (None, {}), (ball().tolist(), {}), (np.zeros((4, 4)), {}), (np.zeros((2, 2, 1)), {}),
    (np.zeros((3, 3, 3)), {}), (np.zeros((3, 3, 3)), {"level": 1}), (ball(), {"level": -99}),
    (ball(), {"level": ball().max()}), (ball(), {"level": np.inf}), (ball(), {"level": np.nan}),
    (ball(), {"spacing": (1, 1)}), (ball(), {"step_size": 0}), (ball(), {"step_size": 99}),
    (ball(), {"method": "other"}), (ball(), {"gradient_direction": "up"}),
    (ball(), {"mask": np.ones((2, 2, 2), bool)}), (ball(), {"mask": np.zeros((24, 20, 28), bool)}),
])
def test_the_exceptions_are_theirs(volume, options):
    with pytest.raises(Exception) as theirs:
        THEIRS(volume, **options)
    with pytest.raises(theirs.type):
        isomarch.marching_cubes(volume, **options)


def their_tests():
    """Where the installation has them, as Debian's does."""
    try:
        module = importlib.import_module("skimage.measure.tests.test_marching_cubes")
    except ImportError:
        return []
    return [test for name, test in vars(module).items() if name.startswith("test_")
            and callable(test) and test.__module__ == module.__name__]


@pytest.mark.parametrize("test", their_tests(), ids=lambda test: test.__name__)
def test_their_own(test, monkeypatch, request):
    def ours(*arguments, **options):
        # Their private, older mesher was a third `method`, with two results.
        if options.get("method") != "_lorensen":
            return isomarch.marching_cubes(*arguments, **options)
        THEIRS(*arguments, **options)  # For what only that refuses.
        return isomarch.marching_cubes(*arguments, **options | {"method": "lorensen"})[:2]

    monkeypatch.setitem(test.__globals__, "marching_cubes", ours)
    if test.__name__.endswith("donut"):  # It wants the two methods to differ.
        request.applymarker(pytest.mark.xfail(strict=True, raises=AssertionError))
    test()
