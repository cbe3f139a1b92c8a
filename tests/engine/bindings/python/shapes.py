"""Volumes whose surfaces are known, and ways to compare meshes."""

import numpy as np


def ball(shape=(24, 20, 28), center=(11.3, 9.6, 14.2), radius=7.5):
    """Above 0 within the radius."""
    places = np.indices(shape, float) - np.reshape(center, (3, 1, 1, 1))
    return (radius - np.linalg.norm(places, axis=0)).astype(np.float32)


def waves(shape=(23, 30, 41)):
    """A surface that reaches every side of the grid."""
    x, y, z = np.indices(shape) * 0.37
    return (np.sin(x) * np.cos(y) + np.sin(y) * np.cos(z) + np.sin(z) * np.cos(x)).astype("f4")


def three_labels():
    labels = np.zeros((12, 14, 16), np.uint8)
    labels[2:6, 2:12, 2:8], labels[6:10, 2:12, 2:8], labels[3:7, 3:7, 10:14] = 1, 2, 7
    return labels


def signed_volume(vertices, faces):
    return np.linalg.det(np.asarray(vertices, float)[np.asarray(faces)]).sum() / 6


def sorted_rows(rows):
    rows = np.asarray(rows)
    return rows[np.lexsort(rows.T[::-1])]


def triangle_set(vertices, faces):
    """The corners of each face, whatever the numbering, but with its winding."""
    corners = np.asarray(vertices)[np.asarray(faces)].tolist()
    return sorted(min(face[turn:] + face[:turn] for turn in range(3)) for face in corners)


def read_obj(path):
    rows = {"v": [], "vn": [], "f": []}
    for kind, *words in filter(None, map(str.split, path.read_text().splitlines())):
        if kind in rows:
            rows[kind].append([float(word.split("/")[0]) for word in words[:3]])
    return np.array(rows["v"]), np.array(rows["f"], int) - 1, np.array(rows["vn"])
