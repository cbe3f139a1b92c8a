"""Runs the viewer that $ISOMARCH_VIEWER names, in a real window under Xvfb."""
import os
import struct
import subprocess
import tempfile
import time
import unittest
from pathlib import Path

import numpy as np

from screen import Screen, wait_for

VIEWER = os.environ["ISOMARCH_VIEWER"]
WIDTH, HEIGHT = 1000, 700
VIEW_WIDTH = 700
WELL = (17, 19, 23)
PANEL = (27, 30, 36)
AMBER = (255, 184, 72)


def cigar():
    """200 in the middle and 0 on an ellipsoid with the radii 30, 15 and 15."""
    z, y, x = np.indices((33, 33, 63))
    reach = np.sqrt(((x - 31) / 30) ** 2 + ((y - 16) / 15) ** 2 + ((z - 16) / 15) ** 2)
    return np.maximum(200 * (1 - reach), 0).astype("f4")


def bone(pixels):
    """Where the view shows the mesh's warm colour; the background is bluish."""
    view = pixels[50:-90, :VIEW_WIDTH]
    return view[:, :, 0] > view[:, :, 2] + 5


def extent(mask):
    return np.array([mask.any(axis=0).sum(), mask.any(axis=1).sum()])


def silhouette(pixels):
    """Where a row differs from the sky at its start."""
    return abs(pixels - pixels[:, :1]).max(axis=2) > 5


def colourful(pixels):
    return (np.ptp(pixels, axis=2) > 40).sum()


class WindowTest(unittest.TestCase):
    def setUp(self):
        scratch = tempfile.TemporaryDirectory(prefix="isomarch é ")
        self.addCleanup(scratch.cleanup)
        self.folder = Path(scratch.name)
        self.screen = Screen(self.folder, WIDTH, HEIGHT)
        self.addCleanup(self.screen.close)
        np.save(self.folder / "scan.npy", cigar())

    def start(self, *arguments):
        viewer = subprocess.Popen([VIEWER, "--size", f"{WIDTH},{HEIGHT}", *arguments],
                                  cwd=self.folder, env=self.screen.environment)
        self.addCleanup(viewer.wait)
        self.addCleanup(viewer.kill)
        window = self.screen.xdotool("search", "--sync", "--onlyvisible", "--name", "Isomarch")
        self.screen.xdotool("windowmove", window.strip(), 0, 0, "windowfocus", window.strip())
        return viewer

    def run_viewer(self, *arguments, environment=None):
        return subprocess.run([VIEWER, *arguments], cwd=self.folder, text=True, timeout=120,
                              env=environment or self.screen.environment, capture_output=True)

    def wait_for_pixels(self, what, condition):
        """Returns the first picture that meets the condition and then stays for a moment."""
        def is_met():
            self.picture = self.screen.pixels()
            time.sleep(0.1)
            return condition(self.picture) and (bone(self.screen.pixels())
                                                == bone(self.picture)).all()
        wait_for(what, is_met)
        return self.picture

    def histogram_point(self, pixels, share):
        """The histogram is the first dark well of the side bar."""
        wells = (pixels[:, VIEW_WIDTH:] == WELL).all(axis=2)
        row = np.argmax(wells.any(axis=1)) + 20
        columns = np.flatnonzero(wells[row - 15]) + VIEW_WIDTH
        return round(columns[0] + share * (columns[-1] - columns[0])), row

    def test_open_drag_orbit_compare_and_export(self):
        viewer = self.start("--resolution", "24")
        self.wait_for_pixels("the default scene", lambda pixels: bone(pixels).sum() > 50000)

        self.screen.answer_dialog("ctrl+o", "scan.npy")
        self.screen.xdotool("search", "--sync", "--name", "scan.npy - Isomarch")
        opened = self.wait_for_pixels("the scan", lambda pixels: bone(pixels).sum() > 50000
                                      and colourful(pixels[50:500, :VIEW_WIDTH]) < 1000)

        self.screen.drag(self.histogram_point(opened, 0.2), self.histogram_point(opened, 0.5))
        dragged = self.wait_for_pixels(
            "a smaller mesh", lambda pixels: 5000 < bone(pixels).sum() < 0.7 * bone(opened).sum())

        # The first view is 30 degrees off the side, and this turns it to look along the cigar.
        self.screen.drag((350, 350), (188, 350))
        self.wait_for_pixels("the cigar's round end", lambda pixels: 0 < extent(bone(pixels))[0]
                             < 0.7 * extent(bone(dragged))[0])

        self.screen.xdotool("key", "2")
        panes = [np.s_[60:280, left + 70:left + 280] for left in (0, VIEW_WIDTH // 2)]
        wait_for("two coloured meshes", lambda: all(
            colourful(self.screen.pixels()[pane]) > 2000 for pane in panes))
        picture = self.screen.pixels()
        left, right = (silhouette(picture[pane]) for pane in panes)
        self.assertLess((left != right).sum(), 0.03 * left.sum())

        self.screen.answer_dialog("ctrl+e", "cigar 100%.stl")
        output = self.folder / "cigar 100%.stl"
        wait_for("the exported file", output.exists)
        facet = np.dtype([("normal", "<f4", 3), ("corners", "<f4", (3, 3)), ("spare", "<u2")])
        corners = np.fromfile(output, facet, offset=84)["corners"].astype(float)
        reach = np.linalg.norm((corners - (31, 16, 16)) / (30, 15, 15), axis=2)
        np.testing.assert_allclose(reach, 0.5, atol=0.02)
        volume = np.linalg.det(corners).sum() / 6
        self.assertAlmostEqual(volume / (4 / 3 * np.pi * 15 * 7.5 * 7.5), 1, delta=0.08)

        self.screen.xdotool("key", "ctrl+q")
        self.assertEqual(viewer.wait(120), 0)

    def test_a_click_opens_a_cell_and_esc_closes_a_list_and_then_the_cell(self):
        self.start("scan.npy", "--compare")
        # It never stands still, since a GPU's atomic counter gives another order in each frame.
        wait_for("a mesh", lambda: colourful(self.screen.pixels()[60:280, :350]) > 2000)

        def shows(what, area, colour, is_there):
            wait_for(what, lambda: is_there == (
                (self.screen.pixels()[area] == colour).all(axis=2).sum() > 150))

        corners = np.s_[190:330, VIEW_WIDTH + 60:-60]
        self.screen.xdotool("mousemove", 175, 190, "click", 1)
        shows("the cell's corners", corners, AMBER, True)
        # The list of methods covers its panel's dark ground with a lighter one.
        below_menu = np.s_[372:388, 100:150]
        self.screen.xdotool("mousemove", 80, 350, "click", 1, "mousemove", 600, 20)
        shows("the list", below_menu, PANEL, True)
        self.screen.xdotool("key", "Escape")
        shows("the list to close", below_menu, PANEL, False)
        shows("the cell to stay", corners, AMBER, True)
        self.screen.xdotool("key", "Escape")
        shows("the cell to close", corners, AMBER, False)

    def test_a_part_is_found_by_name_and_hidden_and_esc_closes_its_colours(self):
        np.save(self.folder / "row.npy", np.tile(np.arange(2, 30, dtype="u1") // 2, (8, 8, 1)))
        self.start("row.npy", "--label", "all", "--combine")

        def shows(what, area, is_there):
            wait_for(what, lambda: is_there == (colourful(self.screen.pixels()[area]) > 400))

        second_part = np.s_[300:400, 122:142]
        shows("the parts", second_part, True)
        self.screen.xdotool("mousemove", 840, 186, "click", 1, "type", "L 14")
        second_row = np.s_[234:258, 738:822]
        shows("a list of one", second_row, False)
        picker = np.s_[330:360, 900:940]
        self.screen.xdotool("mousemove", 750, 216, "click", 1)
        shows("the colours", picker, True)
        self.screen.xdotool("key", "Escape")
        shows("the colours to close", picker, False)

        def is_end_orange():
            return bone(self.screen.pixels())[330:400, 560:590].all()
        self.assertTrue(is_end_orange())
        self.screen.xdotool("mousemove", 778, 252, "click", 1)  # None
        wait_for("the last part to go", lambda: not is_end_orange())
        shows("the others to stay", second_part, True)

    def test_a_sculpture_is_not_lost_on_quitting(self):
        viewer = self.start("scan.npy")
        self.screen.xdotool("search", "--sync", "--name", "scan.npy - Isomarch")
        self.screen.xdotool("key", "ctrl+3")
        self.screen.xdotool("search", "--sync", "--name", r"Sculpture\* - Isomarch")
        self.screen.xdotool("key", "ctrl+q", "Return")
        wait_for("the file dialog", lambda: (self.screen.pixels()[350, 250:750] == WELL).all())
        self.screen.xdotool("key", "Return")
        self.assertEqual(viewer.wait(120), 0)

        viewer = self.start("sculpture.isoworld")
        self.wait_for_pixels("the sculpture", lambda pixels: bone(pixels).sum() > 30000)
        self.screen.xdotool("key", "ctrl+q")
        self.assertEqual(viewer.wait(120), 0)

    def test_a_dropped_file_opens(self):
        self.start("--resolution", "24")
        self.screen.xdotool("search", "--sync", "--name", "Caves - Isomarch")
        self.screen.drop(self.folder / "scan.npy")
        self.screen.xdotool("search", "--sync", "--name", "scan.npy - Isomarch")

    def test_a_still_window_rests(self):
        viewer = self.start("scan.npy")
        self.wait_for_pixels("the scan", lambda pixels: bone(pixels).sum() > 50000)

        def has_rested():
            def ticks():
                fields = Path(f"/proc/{viewer.pid}/stat").read_text().split()
                return int(fields[13]) + int(fields[14])
            before = ticks()
            time.sleep(1)
            return ticks() - before <= 1
        wait_for("a second without work", has_rested)

    def test_screenshot(self):
        for mode in ([], ["--compare"]):
            result = self.run_viewer("scan.npy", "--level", "100", "--size", "640,480",
                                     "--screenshot", "shot.png", *mode)
            self.assertEqual((result.returncode, result.stdout, result.stderr), (0, "", ""))
            png = (self.folder / "shot.png").read_bytes()
            self.assertEqual(struct.unpack(">4s8xII", png[4:24]), (b"\r\n\x1a\n", 640, 480))
            (self.folder / "shot.png").unlink()

    def test_exit_statuses(self):
        (self.folder / "bad.glsl").write_text("\nfloat map(vec3 p) { return oops; }")
        np.save(self.folder / "film.npy", np.zeros((2, 3, 4, 5), "u1"))
        before = sorted(self.folder.iterdir())
        for arguments, status, words in [
            ("--level nan", 2, "--level"),
            ("--unknown", 2, "--unknown"),
            ("scan.npy --sculpt", 2, "--sculpt"),
            ("missing.nii", 1, "missing.nii"),
            ("bad.glsl --screenshot shot.png", 1, "bad.glsl:2"),
            ("film.npy --screenshot shot.png", 1, "--frame"),
            ("scan.npy --screenshot missing/shot.png", 1, "missing/shot.png"),
        ]:
            with self.subTest(arguments):
                result = self.run_viewer(*arguments.split())
                self.assertEqual(result.returncode, status)
                self.assertIn(words, result.stderr)
        self.assertEqual(sorted(self.folder.iterdir()), before)

        without_display = {**self.screen.environment, "DISPLAY": ""}
        result = self.run_viewer(environment=without_display)
        self.assertEqual(result.returncode, 1)
        self.assertIn("display", result.stderr)
