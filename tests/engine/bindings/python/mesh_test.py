"""isomarch.mesh on arrays and files: coordinates, options, parts and errors."""

import re
import subprocess

import nibabel
import numpy as np
import pytest

import isomarch
from shapes import ball, signed_volume, sorted_rows, three_labels, triangle_set

AFFINE = np.array([[0, -2, 0, 10], [1.5, 0, 0.25, -3], [0, 0, -1, 40], [0, 0, 0, 1]])
BALL_VOLUME = 4 / 3 * np.pi * 7.5**3


@pytest.fixture
def scan(tmp_path):
    image = nibabel.Nifti1Image(ball(), AFFINE)
    image.header.set_xyzt_units("mm")
    nibabel.save(image, tmp_path / "scan.nii.gz")
    return tmp_path / "scan.nii.gz"


@pytest.mark.parametrize("order", "CF")
def test_coordinate_k_is_axis_k(order):
    mesh = isomarch.mesh(np.asarray(ball(), order=order), level=0)
    offsets = mesh.vertices - (11.3, 9.6, 14.2)
    assert np.allclose(np.linalg.norm(offsets, axis=1), 7.5, atol=0.03)
    assert np.allclose(mesh.normals, offsets / 7.5, atol=0.02)
    assert mesh.closed and mesh.volume == pytest.approx(BALL_VOLUME, rel=0.02)
    assert mesh.volume == pytest.approx(signed_volume(mesh.vertices, mesh.faces))
    assert mesh.area == pytest.approx(4 * np.pi * 7.5**2, rel=0.02)
    assert (mesh.vertices.dtype, mesh.faces.dtype, mesh.normals.dtype) == ("f8", "i4", "f4")


def test_a_nibabel_array_gives_the_mesh_of_its_file(scan):
    image = nibabel.load(scan)
    from_array = isomarch.mesh(image.get_fdata(), level=0, affine=image.affine, smooth=5)
    from_file = isomarch.mesh(scan, level=0, smooth=5)
    assert np.array_equal(from_array.vertices, from_file.vertices)
    assert np.array_equal(from_array.faces, from_file.faces)
    assert np.array_equal(isomarch.mesh(image, level=0, smooth=5).vertices, from_file.vertices)
    assert from_file.volume == pytest.approx(3 * BALL_VOLUME, rel=0.02)


@pytest.mark.parametrize("options", [
    {"spacing": (1, 2, 3)}, {"flip": "x,z"}, {"crop": (2, 3, 4, 20, 12, 15), "cap": True},
    {"flip": "y", "crop": (2, 3, 4, 20, 12, 15), "spacing": (3, 1, 2)},
])
@pytest.mark.parametrize("axes", ["xyz", "zyx"])
def test_an_array_is_placed_as_its_npy_file_is(tmp_path, axes, options):
    np.save(tmp_path / "a.npy", ball())
    meshes = [isomarch.mesh(source, level=0, axes=axes, **options)
              for source in (ball(), tmp_path / "a.npy")]
    assert np.array_equal(*(sorted_rows(mesh.vertices) for mesh in meshes))


@pytest.mark.parametrize("ending, flags, options", [
    ("obj", [], {}), ("ply", [], {}), ("vtp", ["--space=lps"], {"space": "lps"}),
    ("stl", ["--center", "--for=gltf"], {"center": True, "for_": "gltf"}),
])
def test_a_saved_mesh_is_the_commands_file(command, scan, tmp_path, ending, flags, options):
    report = command(scan, "-o", tmp_path / f"a.{ending}", "--level=0.5", "--simplify=0.5",
                     "--color-by", scan, *flags)
    mesh = isomarch.mesh(scan, level=0.5, simplify=0.5, color_by=scan, **options)
    mesh.save(tmp_path / f"b.{ending}")
    assert mesh.volume == pytest.approx(report["volume"])
    assert (tmp_path / f"a.{ending}").read_bytes() == (tmp_path / f"b.{ending}").read_bytes()


def test_each_flag_is_a_keyword(command):
    text = subprocess.check_output([command.program, "mesh", "--help"], text=True)
    flags = set(re.findall(r"^ +(?:-\w, *)?--([a-z-]+)", text, re.M)) - {"help", "json", "output"}
    keywords = isomarch.Options.__annotations__.keys() - {"affine", "input_units"}
    assert flags == {keyword.rstrip("_").replace("_", "-") for keyword in keywords}


@pytest.mark.parametrize("combine", [False, True])
def test_labels_give_named_parts(tmp_path, combine):
    (tmp_path / "names.txt").write_text("1 liver 200 10 10 0\n2 größe\"<b> 10 200 10 0\n")
    mesh = isomarch.mesh(three_labels(), label="all", names=tmp_path / "names.txt", combine=combine)
    assert [(part.label, part.name) for part in mesh.parts] == [
        (1, "liver"), (2, 'größe"<b>'), (7, "label 7")]
    assert mesh.parts[0].color == (200, 10, 10)
    assert [part.volume for part in mesh.parts] == pytest.approx([240, 240, 64], rel=0.1)
    assert mesh.volume == pytest.approx(sum(part.volume for part in mesh.parts))
    assert triangle_set(mesh.vertices, mesh.faces) == sorted(
        face for part in mesh.parts for face in triangle_set(part.vertices, part.faces))
    mesh.save(tmp_path / "parts.obj")
    assert "liver" in (tmp_path / "parts.obj").read_text()


def test_labels_can_be_any_collection():
    labels = three_labels()
    expected = isomarch.mesh(np.isin(labels, (1, 7)), level=0.5)
    for label in [1, 7], {7, 1}, np.array([1.0, 7.0]), "1,7":
        assert np.array_equal(isomarch.mesh(labels, label=label).vertices, expected.vertices)


def test_levels_give_parts():
    inner, outer = isomarch.mesh(ball(), levels=[2.5, -1]).parts
    assert (inner.name, outer.name) == ("level 2.5", "level -1")
    assert inner.volume / outer.volume == pytest.approx((5 / 8.5) ** 3, rel=0.03)


def test_a_mask_may_be_an_array_or_a_file_for_either(scan, tmp_path):
    mask = np.zeros(ball().shape, np.uint8)
    mask[:12] = 1
    nibabel.save(nibabel.Nifti1Image(mask, AFFINE), tmp_path / "mask.nii")
    expected = isomarch.mesh(scan, level=0, mask=tmp_path / "mask.nii")
    assert not expected.closed and expected.volume is None
    for mesh in (isomarch.mesh(scan, level=0, mask=mask),
                 isomarch.mesh(ball(), level=0, affine=AFFINE, mask=mask > 0),
                 isomarch.mesh(ball(), level=0, affine=AFFINE, mask=tmp_path / "mask.nii"),
                 isomarch.mesh(np.ma.array(ball(), mask=mask == 0), level=0, affine=AFFINE,
                               missing="skip")):
        assert np.array_equal(sorted_rows(mesh.vertices), sorted_rows(expected.vertices))


def test_an_array_colours():
    height = np.asfortranarray(np.indices(ball().shape, float)[1] / 2)
    mesh = isomarch.mesh(ball(), level=0, color_by=height, colormap="grey", color_range=(0, 10))
    assert np.allclose(mesh.values, mesh.vertices[:, 1] / 2, atol=1e-4)
    assert np.allclose(mesh.colors, mesh.values[:, None] / 10, atol=0.01)


def test_glsl_takes_uniforms_and_keeps_its_creases(command, tmp_path):
    (tmp_path / "box.glsl").write_text(
        "uniform vec3 size;"
        "float map(vec3 p) { p = abs(p) - size; return max(p.x, max(p.y, p.z)); }")
    mesh = isomarch.mesh(tmp_path / "box.glsl", resolution=16, sharp=True,
                         set={"size": (0.3, 0.5, 0.7)})
    assert mesh.volume == pytest.approx(8 * 0.3 * 0.5 * 0.7, rel=1e-3)
    mesh.save(tmp_path / "a.obj")
    command(tmp_path / "box.glsl", "--resolution=16", "--sharp", "--set=size=0.3,0.5,0.7", "-o",
            tmp_path / "b.obj")
    assert (tmp_path / "a.obj").read_text() == (tmp_path / "b.obj").read_text()


@pytest.mark.parametrize("backend", ["opengl", "vulkan"])
def test_an_array_is_meshed_on_a_gpu(backend):
    try:
        mesh = isomarch.mesh(ball(), level=0, backend=backend)
    except ValueError as error:
        assert "no Vulkan back end" in str(error)
        pytest.skip(str(error))
    assert mesh.report["backend"] == backend
    assert mesh.volume == pytest.approx(isomarch.mesh(ball(), level=0).volume, rel=1e-4)


def test_units_are_converted_once_they_are_known():
    mesh = isomarch.mesh(ball(), level=0, input_units="cm", units="mm")
    assert mesh.volume == pytest.approx(1000 * BALL_VOLUME, rel=0.02)
    assert mesh.report["units"] == "mm"


def test_export_streams_to_the_file(tmp_path):
    noise = np.random.default_rng(1).random((40, 40, 40))
    report = isomarch.export(noise, tmp_path / "a.stl", level=0.5, cap=True, memory_limit=1)
    assert "genus" not in report
    assert report["volume"] == pytest.approx(isomarch.mesh(noise, level=0.5, cap=True).volume)
    assert (tmp_path / "a.stl").stat().st_size == 84 + 50 * report["triangles"]


def test_an_empty_surface_is_a_mesh_and_a_warning_in_keywords():
    with pytest.warns(isomarch.IsomarchWarning, match="values run from .* try `level`") as heard:
        mesh = isomarch.mesh(ball(), level=99)
    assert heard[0].filename == __file__
    assert mesh.vertices.shape == mesh.faces.shape == (0, 3) and mesh.area == 0
    with pytest.warns(isomarch.IsomarchWarning, match="no label but 0"):
        assert isomarch.mesh(np.zeros((4, 4, 4), "u1"), label="all").faces.shape == (0, 3)


def test_a_name_that_looks_like_a_flag_is_a_file(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    np.save("--cap.npy", ball())
    isomarch.export("--cap.npy", "--smooth.stl", level=0)
    assert (tmp_path / "--smooth.stl").exists()


@pytest.mark.parametrize("source, options, kind, cause", [
    (np.zeros((4, 4)), {}, ValueError, r"3 dimensions.*\(4, 4\)"),
    (np.zeros((4, 0, 4)), {}, ValueError, r"\(4, 0, 4\)"),
    (None, {}, TypeError, "NoneType"),
    (np.zeros((4, 4, 4), complex), {}, TypeError, "complex128"),
    (np.zeros((4, 4, 4), object), {}, TypeError, "object"),
    ("missing.nii", {}, FileNotFoundError, "missing.nii"),
    ("a\0b.nii", {}, ValueError, "null character"),
    ("a.nii", {"affine": np.eye(4)}, TypeError, "affine"),
    (ball(), {"smoth": 1}, TypeError, "smoth"),
    (ball(), {"cap": "no"}, TypeError, "cap"),
    (ball(), {"level": object()}, TypeError, "level"),
    (ball(), {"level": float("nan")}, ValueError, "level"),
    (ball(), {"inside": "", "cap": True}, ValueError, "inside is empty"),
    (ball(), {"min_size": -1}, ValueError, "`min_size`: must be at least 0"),
    (ball(), {"affine": np.eye(3)}, ValueError, "4 x 4"),
    (ball(), {"affine": np.diag([1, 0, 1, 1])}, ValueError, "zero"),
    (ball(), {"affine": np.eye(4), "spacing": (1, 1, 1)}, ValueError, "not both"),
    (ball(), {"spacing": (1, -1, 1)}, ValueError, "spacing"),
    (ball(), {"crop": (0, 0, 0, 28, 20, 24)}, ValueError, r"\(24, 20, 28\)"),
    (ball(), {"mask": np.ones((28, 20, 24))}, ValueError, "one shape"),
    (ball(), {"frame": 1}, ValueError, "frame"),
    (ball(), {"sharp": True}, ValueError, "sharp=True"),
    (ball(), {"units": "mm"}, ValueError, "no unit"),
    (ball(), {"progress": True}, TypeError, "progress"),
])
def test_wrong_input_raises_with_its_cause(source, options, kind, cause):
    with pytest.raises(kind, match=cause):
        isomarch.mesh(source, **options)
