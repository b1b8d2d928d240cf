"""The game, started by its command line and played by posted key presses, timing its own frames.

python -m benchmarks.autoplay (wins | resize | rounds) WIDTH HEIGHT [OPTION ...]

A script is a generator that is resumed after each frame of the game's own loop.
"""

import json
import os
import sys
import time
from collections.abc import Iterator
from itertools import count
from tempfile import TemporaryDirectory
from typing import Any

# The game would set these, but pygame is imported here first.
os.environ["PYGAME_HIDE_SUPPORT_PROMPT"] = "1"
os.environ["OPENBLAS_NUM_THREADS"] = "1"
sys.modules["pkg_resources"] = None  # type: ignore[assignment]

import psutil  # noqa: E402
import pygame  # noqa: E402

from game.cli.main import main as run_game  # noqa: E402
from game.engine import Side  # noqa: E402
from game.ui import loop, theme  # noqa: E402
from game.ui.scenes.playing.result import LINE_SECONDS  # noqa: E402

# X wins each, whoever starts, by a column, a diagonal and a row.
X_STARTS, O_STARTS = ("2758913675421", "14253"), ("132567", "214569")
Script = Iterator[None]


def press(key: str) -> None:
    scancode = pygame.KSCAN_1 + int(key) - 1 if key.isdigit() else 0
    fields = {"key": pygame.key.key_code(key), "scancode": scancode, "mod": 0}
    pygame.event.post(pygame.event.Event(pygame.KEYDOWN, fields))
    pygame.event.post(pygame.event.Event(pygame.KEYUP, fields))


class Player:
    def __init__(self, task: str) -> None:
        self.figures: list[float] = []
        self.shown: set[str] = set()  # what the timed frames had in them
        self._app: Any = None
        self._script: Script = getattr(self, task)()
        self._game_frame = loop.frame
        self._timing = False
        self._skip = 0  # steps to run at once in each frame, in place of real time

    def frame(self, app: Any, updates: int) -> None:
        self._app, start = app, time.perf_counter()
        self._game_frame(app, updates)
        if self._timing:
            self.figures.append(time.perf_counter() - start)
        for _ in self._script:
            if not self._skip:
                return
            self._game_frame(app, self._skip)
        self._timing = False
        pygame.event.post(pygame.event.Event(pygame.QUIT))

    def wait(self, seconds: float) -> Script:
        """By the board's own clock, which falls behind on a busy machine."""
        display = self._app.scene.display
        end = display.time + seconds
        while display.time < end:
            yield

    def wins(self) -> Script:
        """Every frame from a winning move to the end of its animation, to the end of the match."""
        scene = self._app.scene
        for number in count():
            starts = X_STARTS if scene.mode.match.to_move is Side.X else O_STARTS
            for cell in starts[number // 2 % 2]:
                yield from self.wait(0.25)
                press(cell)
            self._timing = True
            yield from self.wait(1)
            view = scene.mode.view()
            if view.result:
                yield from self.wait(LINE_SECONDS + theme.CELEBRATION - 1)
                self.shown.add("result" if view.result.sides else "podium")
                self.shown.update(["awards"] * bool(view.result.prizes))
                return
            self._timing = False
            if view.party:
                self.shown.add("bracket" if view.party.bracket else "call")
            press("return")
            yield

    def resize(self) -> Script:
        """The frames of a two-second drag of the window's edge, which someone else makes."""
        self._timing = True
        size = pygame.display.get_window_size()
        while pygame.display.get_window_size() == size:
            self.figures.clear()
            yield
        yield from self.wait(2)

    def rounds(self) -> Script:
        """Resident bytes after 100 rounds and after 1,000, with every move and every win drawn."""
        yield from self.wait(2)  # for the sound to load
        for number in range(1, 1001):
            self._skip = 3
            for cell in (X_STARTS if number % 2 else O_STARTS)[number // 2 % 2]:
                press(cell)
                yield
            self._skip = 20
            yield from (None, None)
            press("return")
            yield
            if number in (100, 1000):
                self.figures.append(psutil.Process().memory_info().rss)


def main() -> None:
    task, width, height, *options = sys.argv[1:]
    player = Player(task)
    arguments = ["--events", "--mode", "local", "--size", f"{width}x{height}", *options]
    loop.frame = player.frame
    with TemporaryDirectory() as data:
        if status := run_game([*arguments, "--data-dir", data]):
            sys.exit(status)
    figures = {"event": "figures", "values": player.figures, "shown": sorted(player.shown)}
    print(json.dumps(figures), flush=True)


if __name__ == "__main__":
    main()
