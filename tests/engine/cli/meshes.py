"""Reads the formats that have parts and colours, each into a list of parts."""
import base64
import json
import struct
import zipfile
from dataclasses import dataclass
from xml.etree import ElementTree

import numpy as np


@dataclass
class Part:
    name: str
    positions: np.ndarray
    triangles: np.ndarray
    colors: np.ndarray = None  # sRGB bytes, for each vertex.
    values: np.ndarray = None

    def volume(self):
        a, b, c = self.positions.astype("f8")[self.triangles].transpose(1, 0, 2)
        return np.sum(a * np.cross(b, c)) / 6


def split(names, labels, positions, triangles, colors, values):
    """By the triangles' labels."""
    def part(name, own):
        used, numbers = np.unique(own, return_inverse=True)
        return Part(name, positions[used], numbers.reshape(-1, 3),
                    *(None if array is None else array[used] for array in (colors, values)))

    if not names:
        return [part("", triangles)]
    return [part(name, triangles[labels == label]) for label, name in names.items()]


def read_ply(path):
    head, body = path.read_bytes().split(b"end_header\n", 1)
    types = {"float": "<f4", "uchar": "u1", "int": "<i4"}
    elements, names = [], {}
    for words in map(str.split, head.decode("ascii").splitlines()):
        if words[0] == "element":
            elements.append((int(words[2]), []))
        elif words[:2] == ["property", "list"]:
            elements[-1][1].extend([("count", "u1"), ("corners", "<i4", 3)])
        elif words[0] == "property":
            elements[-1][1].append((words[2], types[words[1]]))
        elif words[:2] == ["comment", "label"]:
            names[int(words[2])] = " ".join(words[4:])
    vertices = np.frombuffer(body, elements[0][1], elements[0][0])
    faces = np.frombuffer(body, elements[1][1], offset=vertices.nbytes)

    def columns(*keys):
        has_them = keys[0] in vertices.dtype.names
        return np.stack([vertices[key] for key in keys], -1).squeeze() if has_them else None

    return split(names, faces["label"] if names else None, columns("x", "y", "z"), faces["corners"],
                 columns("red", "green", "blue"), columns("value"))


def read_obj(path):
    positions, parts, materials = [], [["", None, []]], {}
    for key, *words in map(str.split, path.read_text().splitlines()):
        if key == "mtllib":
            for entry in (path.parent / words[0]).read_text().split("newmtl ")[1:]:
                materials[entry.split()[0]] = entry.split()[2:5]
        elif key == "o":
            parts.append([*words, None, []])
        elif key == "usemtl":
            parts[-1][1] = materials[words[0]]
        elif key == "v":
            positions.append(words + (parts[-1][1] or []) if len(words) == 3 else words)
        elif key == "f":
            parts[-1][2].append([int(word.split("/")[0]) - 1 for word in words])
    rows = np.array(positions, "f8")
    colors = np.round(255 * rows[:, 3:]) if rows.shape[1] > 3 else None
    return [split({0: name}, np.zeros(len(faces)), rows[:, :3], np.array(faces), colors, None)[0]
            for name, _, faces in parts if faces]


def read_glb(path):
    data = path.read_bytes()
    size, = struct.unpack_from("<I", data, 12)
    root = json.loads(data[20:20 + size])

    def array(number):
        accessor = root["accessors"][number]
        view = root["bufferViews"][accessor["bufferView"]]
        start = 28 + size + view.get("byteOffset", 0) + accessor["byteOffset"]
        if accessor["type"] == "SCALAR":
            return np.frombuffer(data, "<u4", accessor["count"], start).reshape(-1, 3)
        return np.ndarray((accessor["count"], 3), "<f4", data, start, (view["byteStride"], 4))

    def part(node):
        primitive, = root["meshes"][node["mesh"]]["primitives"]
        members = {key: array(number) for key, number in primitive["attributes"].items()}
        colors = None
        if "material" in primitive:
            factor = root["materials"][primitive["material"]]["pbrMetallicRoughness"]
            linear = factor["baseColorFactor"][:3] * members.get(
                "COLOR_0", np.ones_like(members["POSITION"]))
            colors = np.round(255 * np.where(linear > 0.0031308,
                                             1.055 * linear ** (1 / 2.4) - 0.055, 12.92 * linear))
        return Part(node.get("name", ""), members["POSITION"], array(primitive["indices"]), colors)

    return [part(node) for node in root["nodes"]
            if "indices" in root["meshes"][node["mesh"]]["primitives"][0]]


def model_in(path):
    with zipfile.ZipFile(path) as archive:
        return ElementTree.fromstring(archive.read("3D/3dmodel.model"))


def read_3mf(path):
    resources = {element.get("id"): element for element in model_in(path).find("{*}resources")}

    def part(element):
        def rows(tag, keys, kind):
            return np.array([[row.get(key) for key in keys]
                             for row in element.iterfind(".//{*}" + tag)]).astype(kind)

        positions = rows("vertex", "xyz", "f8")
        codes = [entry.get("color") or entry.get("displaycolor")
                 for entry in resources.get(element.get("pid"), [])]
        colors = [list(bytes.fromhex(code[1:7])) for code in codes]
        return Part(element.get("name"), positions, rows("triangle", ("v1", "v2", "v3"), "i8"),
                    np.broadcast_to(colors, positions.shape) if colors else None)

    return [part(resources[item.get("objectid")]) for item in model_in(path).find("{*}build")]


def read_gifti(path):
    root = ElementTree.parse(path).getroot()
    arrays = {}
    for array in root.iter("DataArray"):
        kind = "<f4" if "FLOAT" in array.get("DataType") else "<i4"
        numbers = np.frombuffer(base64.b64decode(array.findtext("Data")), kind)
        arrays[array.get("Intent")[13:]] = numbers.reshape(int(array.get("Dim0")), -1).squeeze()
    table = {int(label.get("Key")): label for label in root.iter("Label")}
    colors = arrays.get("RGB_VECTOR")
    if table and colors is None:
        colors = np.array([[float(table[label].get(key)) for key in ("Red", "Green", "Blue")]
                           for label in arrays["LABEL"]])
    return split({key: label.text for key, label in table.items()},
                 arrays["LABEL"][arrays["TRIANGLE"][:, 0]] if table else None, arrays["POINTSET"],
                 arrays["TRIANGLE"], None if colors is None else np.round(255 * colors),
                 arrays.get("NONE"))


def read_vtp(path):
    root = ElementTree.parse(path).getroot()
    arrays = {}
    for array in root.iter("DataArray"):
        if array.get("format") == "ascii":
            arrays[array.get("Name")] = list(map(int, array.text.split()))
        else:
            numbers = np.frombuffer(base64.b64decode(array.text)[8:], array.get("type").lower())
            width = int(array.get("NumberOfComponents"))
            arrays[array.get("Name")] = numbers.reshape(-1, width).squeeze()
    codes = root.findtext(".//Array[@Name='part_names']", "").split()
    names = bytes(int(code) % 256 for code in codes).decode().split("\0")
    return split(dict(zip(arrays.get("part_labels", []), names)), arrays.get("label"),
                 arrays["Points"], arrays["connectivity"].reshape(-1, 3), arrays.get("color"),
                 arrays.get("value"))


READERS = {"ply": read_ply, "obj": read_obj, "glb": read_glb, "3mf": read_3mf, "gii": read_gifti,
           "vtp": read_vtp}


def read_parts(path):
    return READERS[path.suffix[1:]](path)
