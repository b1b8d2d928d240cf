"""Real windows and real browsers, on the hosts of a private network."""

import subprocess
import sys
from contextlib import ExitStack, closing

from tests.desktop import Desktop, eventually, game_command
from tests.phones.browser import Browser, inside
from tests.programs import require


class Computer(ExitStack):
    """It has a display and a data folder of its own."""

    def __init__(self, host, folder, name, **env):
        super().__init__()
        self.host, self.folder = host, folder / name
        self.folder.mkdir()
        (self.folder / "settings.ini").write_text(f"[settings]\nx_name = {name}\n")
        self.desktop = self.enter_context(Desktop((1280, 760)))
        self.game = None
        self._env = self.desktop.env | env

    def launch(self, *options):
        return self._start(*game_command(self.folder, "--size", "1280x720", "--mute", *options))

    def launch_bot(self, *options):
        return self._start(sys.executable, "-m", "game", "bot", *options)

    def _start(self, *command):
        self.game = self.host.start(*command, env=self._env)
        return self.game

    def tap(self, cell):
        self.desktop.key(cell)

    def photograph(self, name, folder):
        require("import")
        self.desktop.run("import", "-window", self.desktop.window(), folder / f"{name}.png")

    def scan(self):
        """What a camera reads from the window."""
        require("zbarimg")
        self.photograph("window", self.folder)
        command = "zbarimg", "-q", "--raw", self.folder / "window.png"
        return subprocess.run(command, capture_output=True, text=True).stdout.strip()

    def scanned(self):
        """The address of the game that is being opened, once its code is on show."""
        url = self.game.expect("hosting")["url"]
        assert eventually(self.scan) == url
        return url


class Phones(ExitStack):
    """This thread is on that host meanwhile."""

    def __init__(self, host):
        super().__init__()
        self._display = self.enter_context(Desktop())  # so that WebKit never takes the keys
        self.enter_context(inside(host))

    def open(self, engine="chromium"):
        return self.enter_context(closing(Browser(engine, self._display.env)))
