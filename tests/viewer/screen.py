"""A private X server, whose pixels can be read and whose mouse and keys can be worked."""
import os
import subprocess
import sys
import time
from pathlib import Path

import numpy as np


class Screen:
    def __init__(self, folder, width, height):
        self.server = subprocess.Popen(
            ["Xvfb", "-displayfd", "1", "-screen", "0", f"{width}x{height}x24", "-fbdir", folder,
             "-nocursor", "-noreset", "-nolisten", "tcp"],
            stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True)
        with self.server.stdout as announcement:
            self.environment = {**os.environ, "DISPLAY": ":" + announcement.readline().strip()}
        self.environment.pop("WAYLAND_DISPLAY", None)
        self.environment["XDG_SESSION_TYPE"] = "x11"  # Or GLFW 3.4 tries Wayland first.
        self.file = Path(folder) / "Xvfb_screen0"
        self.shape = (height, width, 4)

    def close(self):
        self.server.terminate()
        self.server.wait()

    def pixels(self):
        """Rows of red, green and blue. They end the server's XWD file, as blue, green and red."""
        data = np.fromfile(self.file, np.uint8)[-np.prod(self.shape):]
        return data.reshape(self.shape)[:, :, 2::-1].astype(int)

    def xdotool(self, *words):
        return subprocess.run(["xdotool", *map(str, words)], env=self.environment, check=True,
                              stdout=subprocess.PIPE, text=True, timeout=60).stdout

    def answer_dialog(self, shortcut, text):
        self.xdotool("key", shortcut, "type", text)
        self.xdotool("key", "Return")

    def drag(self, start, end):
        self.xdotool("mousemove", *start, "mousedown", 1, "mousemove", *end, "mouseup", 1)

    def drop(self, path):
        window = self.xdotool("search", "--onlyvisible", "--name", "Isomarch").strip()
        subprocess.run([sys.executable, Path(__file__).with_name("drag_and_drop.py"), window, path],
                       env=self.environment, check=True, timeout=60)


def wait_for(what, condition):
    deadline = time.monotonic() + 60
    while not condition():
        if time.monotonic() > deadline:
            raise AssertionError(f"gave up waiting for {what}")
        time.sleep(0.05)
