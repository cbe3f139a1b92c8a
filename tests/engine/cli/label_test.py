"""What `isomarch mesh` makes of label maps and of missing samples."""
import struct

import numpy as np

from program import ProgramTest


def islands():
    """Labels 1 to 6, each a cube of 3 samples, which lie apart along x."""
    labels = np.zeros((5, 5, 25), "u1")
    for label in range(1, 7):
        labels[1:4, 1:4, 4 * label - 3:4 * label] = label
    return labels


def element(tag, value):
    """A DICOM element in the implicit syntax. A list is a sequence of items."""
    if isinstance(value, list):
        value = b"".join(element(0xFFFEE000, item) for item in value)
    elif isinstance(value, int):
        value = struct.pack("<H", value)
    elif isinstance(value, str):
        value = value.encode() + b" " * (len(value) % 2)
    return struct.pack("<HHI", tag >> 16, tag & 0xFFFF, len(value)) + value


def segmentation(masks):
    """A DICOM SEG with one frame for each mask."""
    numbers = range(1, len(masks) + 1)
    tags = {0x00080060: "SEG", 0x00200032: r"0\0\0", 0x00280008: str(len(masks)),
            0x00280010: masks.shape[1], 0x00280011: masks.shape[2], 0x00280030: r"1\1",
            0x00280100: 1,
            0x00620002: [element(0x00620004, n) + element(0x00620005, f"part {n}")
                         for n in numbers],
            0x52009230: [element(0x0062000A, [element(0x0062000B, n)]) for n in numbers],
            0x7FE00010: np.packbits(masks, bitorder="little").tobytes()}
    return b"".join(element(tag, value) for tag, value in tags.items())


class Labels(ProgramTest):
    def save_atlas(self, name, labels):
        header = bytearray(352)
        struct.pack_into("<i", header, 0, 348)
        struct.pack_into("<4h", header, 40, 3, *labels.shape[::-1])
        struct.pack_into("<4h4f", header, 68, 1002, 2, 8, 0, 1, 1, 1, 1)
        header[344:347] = b"n+1"
        (self.folder / name).write_bytes(header + labels.tobytes())

    def test_a_list_meshes_the_union(self):
        self.save("in.npy", islands())
        report = self.report("mesh in.npy --label 1,3-5 -o out.stl")
        self.assertEqual((report["components"], report["label"]), (4, "1,3-5"))
        self.assertEqual(self.report("mesh in.npy --label 2 -o out.stl")["label"], 2)

    def test_a_file_that_holds_labels_gives_all_but_zero(self):
        self.save_atlas("in.nii", islands())
        self.assertEqual(self.report("mesh in.nii -o out.stl")["components"], 6)
        self.assertEqual(self.report("mesh in.nii --level 4.5 -o out.stl")["components"], 2)
        self.assertTrue(self.report("info in.nii")["holds_labels"])

    def test_one_that_only_looks_so_keeps_its_level(self):
        self.save("in.npy", islands())
        report = self.report("mesh in.npy -o out.stl", "--label nonzero")
        self.assertEqual(report["components"], 6 - int(report["level"]))
        self.save("in.npy", 255 * (islands() > 0))
        self.report("mesh in.npy -o out.stl")

    def test_segments_that_overlap_are_each_whole(self):
        masks = np.zeros((3, 8, 8), bool)
        masks[0, 1:3, 1:3] = masks[1, 5:7, 5:7] = masks[2, 1:7, 1:4] = True
        (self.folder / "in.dcm").write_bytes(segmentation(masks))
        parts = self.report("mesh in.dcm --label all -o out.stl")["labels"]
        self.assertEqual([part["name"] for part in parts], ["part 1", "part 2", "part 3"])
        self.assertAlmostEqual(parts[0]["volume"], parts[1]["volume"])
        self.assertAlmostEqual(self.report("mesh in.dcm --label 1,2 -o out.stl")["volume"],
                               2 * parts[1]["volume"])

    def test_missing_samples_open_a_label_too(self):
        labels = islands().astype("f4")
        labels[0] = np.nan
        self.save("in.npy", labels)
        self.save("seen.npy", np.isfinite(labels))
        self.assertTrue(self.report("mesh in.npy --label 2 -o out.obj")["closed"])
        self.assertFalse(self.report("mesh in.npy --label 2 --missing skip -o a.obj")["closed"])
        self.save("in.npy", islands())
        self.report("mesh in.npy --label 2 --mask seen.npy -o b.obj")
        self.assertEqual(self.triangles_in("a.obj"), self.triangles_in("b.obj"))
