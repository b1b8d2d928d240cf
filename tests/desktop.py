"""A private X display with a window manager, and the game's real window on it."""

import os
import re
import subprocess
import sys
import time
from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.programs import require, require_root

PATIENCE = 30


def eventually(look):
    """Returns the first true value of `look()`."""
    deadline = time.monotonic() + PATIENCE
    while not (found := look()):
        assert time.monotonic() < deadline, "it did not happen"
        time.sleep(0.05)
    return found


class Desktop(ExitStack):
    def __init__(self, size=(1280, 900)):
        super().__init__()
        require("Xvfb", "xdotool", "openbox", "xprop", "xwininfo")
        options = ["-displayfd", "1", "-nolisten", "tcp", "-noreset"]
        server = self._start(*self._server(size), *options, env=None)
        number = server.stdout.readline().decode().strip()
        self.env = {name: value for name, value in os.environ.items() if "WAYLAND" not in name} | {
            "DISPLAY": f":{number}",
            "SDL_VIDEODRIVER": "x11",
            "SDL_AUDIODRIVER": "dummy",
            "SDL_FRAMEBUFFER_ACCELERATION": "0",  # software OpenGL would make each flip slow
        }
        self._arrange_monitors()
        self._start("openbox", env=self.env)
        eventually(lambda: "window id" in self.run("xprop", "-root", "_NET_SUPPORTING_WM_CHECK"))

    def _server(self, size):
        return "Xvfb", "-screen", "0", "{}x{}x24".format(*size)

    def _arrange_monitors(self):
        """There is only one."""

    def _start(self, *command, env):
        process = self.enter_context(
            subprocess.Popen(command, env=env, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL)
        )
        self.callback(process.terminate)
        return process

    def run(self, *command):
        parts = [str(part) for part in command]
        return subprocess.run(parts, env=self.env, capture_output=True, text=True).stdout

    def window(self):
        """The window that has the keyboard."""
        return eventually(lambda: self.run("xdotool", "getactivewindow").strip())

    def size(self):
        geometry = self.run("xdotool", "getwindowgeometry", self.window())
        found = re.search(r"Geometry: (\d+)x(\d+)", geometry)
        return found and (int(found[1]), int(found[2]))

    def area(self):
        """The left, top, width and height of what is inside the window's frame."""
        pattern = r"(?:Absolute upper-left [XY]|Width|Height): +(-?\d+)"
        found = eventually(lambda: re.findall(pattern, self.run("xwininfo", "-id", self.window())))
        return tuple(map(int, found))

    def key(self, *keys):
        self.window()
        self.run("xdotool", "key", *keys)

    def click(self, x, y):
        self.run("xdotool", "mousemove", "--window", self.window(), x, y, "click", 1)

    def click_cell(self, cell):
        """In a wide window, where the board is two thirds as high and centred."""
        (width, height), (row, column) = self.size(), divmod(int(cell) - 1, 3)
        pitch = height * 2 // 9
        self.click(width // 2 + (column - 1) * pitch, height // 2 + (row - 1) * pitch)


class TwoMonitors(Desktop):
    """A 1280x720 primary monitor, and one of 1920x1080 to its right. Xvfb has only one."""

    CONFIG = """
        Section "Device"
            Identifier "card"
            Driver "dummy"
            VideoRam 65536
        EndSection
        Section "Screen"
            Identifier "screen"
            Device "card"
            DefaultDepth 24
        EndSection
        Section "ServerFlags"
            Option "AutoAddDevices" "false"
            Option "AutoAddGPU" "false"
        EndSection
    """

    def _server(self, size):
        require("Xorg", "xrandr")
        require_root()
        folder = Path(self.enter_context(TemporaryDirectory()))
        (folder / "xorg.conf").write_text(self.CONFIG)
        return "Xorg", "-config", folder / "xorg.conf", "-logfile", folder / "log"

    def _arrange_monitors(self):
        for output, width, height, left in (("DUMMY0", 1280, 720, 0), ("DUMMY1", 1920, 1080, 1280)):
            timings = [width + blank for blank in (0, 8, 40, 80)]
            timings += [height + blank for blank in (0, 3, 8, 30)]
            self.run("xrandr", "--newmode", f"{output}-mode", 100, *timings)
            self.run("xrandr", "--addmode", output, f"{output}-mode")
            self.run("xrandr", "--output", output, "--mode", f"{output}-mode", "--pos", f"{left}x0")
        self.run("xrandr", "--output", "DUMMY0", "--primary")
        assert self.monitors() == ["1280x720+0+0", "1920x1080+1280+0"]

    def monitors(self):
        return re.findall(r"\d+x\d+\+\d+\+\d+", self.run("xrandr"))


def game_command(data_dir, *arguments):
    return [sys.executable, "-m", "game", "--events", "--data-dir", data_dir, *arguments]
