"""What can be done with a Mesh."""

import gc
import io
import pickle

import numpy as np
import PIL.Image
import pytest

import isomarch
from shapes import ball, read_obj, three_labels


def test_its_arrays_outlive_it_and_it_pickles():
    mesh = isomarch.mesh(ball(), level=0)
    vertices, copy = mesh.vertices[5:], pickle.loads(pickle.dumps(mesh))
    del mesh
    gc.collect()
    isomarch.mesh(ball(), level=1)
    assert np.array_equal(vertices, copy.vertices[5:]) and copy.closed


def test_changes_to_its_arrays_are_measured_and_saved_in_full(tmp_path):
    mesh = isomarch.mesh(ball(), level=0)
    volume = mesh.volume
    mesh.vertices *= 1e-6
    assert mesh.volume == pytest.approx(volume * 1e-18, abs=0, rel=1e-9)
    mesh.save(tmp_path / "a.obj")
    assert np.allclose(read_obj(tmp_path / "a.obj")[0], mesh.vertices, atol=0, rtol=1e-9)


def test_parts_and_their_whole_are_never_saved_apart(tmp_path):
    mesh = pickle.loads(pickle.dumps(isomarch.mesh(three_labels(), label="all")))
    mesh.vertices *= 10
    mesh.save(tmp_path / "a.obj")
    assert read_obj(tmp_path / "a.obj")[0].max() == 135

    some = isomarch.Mesh.from_parts(mesh.parts[1:])
    some.vertices[:] = some.vertices / 10
    assert some.volume == pytest.approx(sum(part.volume for part in mesh.parts[1:]) / 1000)
    some.save(tmp_path / "b.obj")
    assert len(read_obj(tmp_path / "b.obj")[1]) == len(some.faces) < len(mesh.faces)

    mesh.vertices, some.faces = mesh.vertices + 1, some.faces[:100]
    for changed in mesh, some:
        with pytest.raises(ValueError, match="no longer its parts"):
            changed.save(tmp_path / "c.obj")


def test_any_arrays_make_a_mesh(tmp_path):
    corners = [[0, 0, 0], [1, 0, 0], [0, 1, 0], [0, 0, 1]]
    mesh = isomarch.Mesh(corners, [[0, 2, 1], [0, 1, 3], [0, 3, 2], [1, 2, 3]])
    assert mesh.volume == pytest.approx(1 / 6)
    mesh.save(tmp_path / "a.stl")
    assert (tmp_path / "a.stl").stat().st_size == 84 + 4 * 50
    for faces, cause in ([[0, 1, 4]], "4"), ([[0, 1, -1]], "vertex"), ([[0, 1]], "shape"):
        with pytest.raises(ValueError, match=cause):
            isomarch.Mesh(corners, np.array(faces)).area
    with pytest.raises(ValueError, match="normals"):
        isomarch.Mesh(corners, mesh.faces, np.zeros((3, 3))).save(tmp_path / "b.ply")


def test_saving_fails_whole_and_warns_as_the_command_does(tmp_path):
    mesh = isomarch.mesh(ball(), level=0, input_units="mm")
    with pytest.raises(ValueError, match=".stl"):
        mesh.save(tmp_path / "a.xyz")
    with pytest.raises(FileNotFoundError):
        mesh.save(tmp_path / "nowhere" / "a.stl")
    assert not list(tmp_path.iterdir())
    with pytest.warns(isomarch.IsomarchWarning, match="1000 times its size.*`for_`"):
        mesh.save(tmp_path / "a.glb")


def picture_of(mesh):
    return np.array(PIL.Image.open(io.BytesIO(mesh._repr_png_())))


def test_a_ball_shows_as_a_shaded_disc():
    picture = picture_of(isomarch.mesh(ball(), level=0))
    assert picture[..., 3].mean() / 255 == pytest.approx(np.pi / 4 * 0.94**2, rel=0.02)
    assert picture[150, 150, 0] > picture[350, 350, 0] + 50


def test_the_picture_has_z_up_and_the_nearest_part_in_its_colour():
    mesh = isomarch.mesh(three_labels(), label="all")
    mesh.parts[0].color, mesh.parts[1].color, mesh.parts[2].color = np.eye(3, dtype=int) * 255
    picture = picture_of(mesh)
    rows = [np.nonzero(picture[..., channel] > 40)[0] for channel in range(3)]
    assert rows[2].mean() < rows[1].mean()
    assert len(rows[1]) > len(rows[0]) > 1000


def test_it_converts_to_trimesh():
    pytest.importorskip("trimesh")
    mesh = isomarch.mesh(three_labels(), label="all")
    theirs = mesh.to_trimesh()
    assert theirs.volume == pytest.approx(mesh.volume) and theirs.body_count == 3
    assert tuple(theirs.visual.vertex_colors[-1, :3]) == mesh.parts[-1].color


def test_it_converts_to_pyvista():
    pytest.importorskip("pyvista")
    mesh = isomarch.mesh(three_labels(), label="all")
    theirs = mesh.to_pyvista()
    assert theirs.volume == pytest.approx(mesh.volume)
    assert set(theirs.cell_data["label"]) == {1, 2, 7}
    assert np.array_equal(theirs.point_data.active_normals, mesh.normals)
