"""The real game in a real window, played by posted key presses, timing its own frames.

python -m benchmarks.autoplay (wins | resize | rounds) WIDTH HEIGHT
"""

import json
import os
import sys
import time
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

os.environ["PYGAME_HIDE_SUPPORT_PROMPT"] = "1"

import psutil
import pygame

from game.engine import Rules
from game.storage.store import Store
from game.ui import loop, theme
from game.ui.app import App, Launch
from game.ui.scenes.offline import OfflineScene
from game.ui.window import Window

# X wins each, whoever starts, by a column, a diagonal and a row.
X_STARTS, O_STARTS = ("2758913675421", "14253"), ("132567", "214569")


def press(key: str) -> None:
    scancode = pygame.KSCAN_1 + int(key) - 1 if key.isdigit() else 0
    fields = {"key": pygame.key.key_code(key), "scancode": scancode, "mod": 0}
    pygame.event.post(pygame.event.Event(pygame.KEYDOWN, fields))
    pygame.event.post(pygame.event.Event(pygame.KEYUP, fields))


def frames(app: App, seconds: float) -> Iterator[float]:
    """Runs in real time, and yields the time that each frame's work took."""
    for _ in range(round(seconds / loop.STEP)):
        start = time.perf_counter()
        for event in pygame.event.get():
            app.handle(event)
        app.update(loop.STEP)
        if app.painter.frame_due:
            app.draw()
        took = time.perf_counter() - start
        yield took
        time.sleep(max(0.0, loop.STEP - took))


def wins(app: App) -> list[float]:
    """Every frame from a winning move to the end of its animation, the first win included."""
    scene = OfflineScene(app, Rules.INFINITE, 2, None).begin()
    app.push(scene)
    timed: list[float] = []
    for x_round, o_round in zip(X_STARTS * 2, O_STARTS * 2, strict=True):
        for moves, seconds in ((x_round, 1.0), (o_round, theme.CELEBRATION)):
            for cell in moves:
                list(frames(app, 0.3))
                press(cell)
            timed += frames(app, seconds)
            assert scene.match.result
            press("return")
    return timed


def resize(app: App) -> list[float]:
    """The frames of a two-second drag of the window's edge, which someone else makes."""
    app.push(OfflineScene(app, Rules.INFINITE, None, None).begin())
    list(frames(app, 1))
    print('{"event": "ready"}', flush=True)
    size = app.window.surface.get_size()
    while app.window.surface.get_size() == size:
        first = list(frames(app, loop.STEP))
    return first + list(frames(app, 2))


def rounds(app: App) -> list[float]:
    """Resident bytes after 100 rounds and after 1,000, with every move and every win drawn."""
    scene = OfflineScene(app, Rules.INFINITE, None, None).begin()
    app.push(scene)
    list(frames(app, 2))  # for the sound to load
    resident = []
    for number in range(1, 1001):
        for key in (*(X_STARTS if number % 2 else O_STARTS)[number // 2 % 2], "return"):
            for _ in range(4 if key == "return" else 0):
                loop.frame(app, updates=10)
            press(key)
            loop.frame(app, updates=3)
        if number in (100, 1000):
            resident.append(float(psutil.Process().memory_info().rss))
    assert sum(scene.match.score.values()) == 1000
    return resident


def main() -> None:
    task = {"wins": wins, "resize": resize, "rounds": rounds}[sys.argv[1]]
    with TemporaryDirectory() as data:
        window = Window((int(sys.argv[2]), int(sys.argv[3])), fullscreen=False)
        app = App(window, Store(Path(data)), Launch())
        app.draw()
        app.finish_starting()
        print(json.dumps({"event": "figures", "values": task(app)}), flush=True)
        app.close()


if __name__ == "__main__":
    main()
