"""The examples of docs/python.md."""

import pathlib
import re

import nibabel
import numpy as np
import pytest

from dask_test import store
from shapes import ball, three_labels

MANUAL = pathlib.Path(__file__).resolve().parents[4] / "docs" / "python.md"
EXAMPLES = re.findall(r"```python\n(.*?)```", MANUAL.read_text(), re.S)
CHECKS = {
    "nibabel": lambda made: made["mesh"].closed and list(made["volumes"])[0] == "liver",
    "numpy": lambda made: made["verts"].max() == 43,
    "torch": lambda made: made["vertices"].is_cuda and made["mesh"].closed,
    "isomarch.dask": lambda made: made["report"]["closed"] and made["report"]["triangles"] > 0,
}


@pytest.mark.parametrize("example", EXAMPLES, ids=range(len(EXAMPLES)))
def test_example(example, tmp_path, monkeypatch):
    subject = re.findall(r"^import (.*)", example, re.M)[-1]
    if subject == "torch" and not pytest.importorskip("torch").cuda.is_available():
        pytest.skip("there is no CUDA device")
    monkeypatch.chdir(tmp_path)
    nibabel.save(nibabel.Nifti1Image(ball() + 300, np.eye(4)), "head.nii.gz")
    nibabel.save(nibabel.Nifti1Image(three_labels(), np.eye(4)), "atlas.nii.gz")
    (tmp_path / "atlas.txt").write_text("1 liver\n")
    store("scan.ome.zarr", ball() + 300, (8, 8, 8))
    made = {}
    exec(example, made)
    assert CHECKS[subject](made)
