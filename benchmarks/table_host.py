"""The game's window, hosting on loopback and playing at random. It times its frames and moves.

python -m benchmarks.table_host PEOPLE [OPTION ...]

It starts once that many are at the table, itself included, and quits when one of them leaves.
"""

import json
import sys
import time
from random import Random
from tempfile import TemporaryDirectory
from typing import Any

from benchmarks.autoplay import loop, press, run_game
from game.match.events import Event, Moved
from game.match.modes.mode import CommandId
from game.table.commands import commands

THINKING_SECONDS = 0.1
RESULT_SECONDS = 0.5  # for the winning line to be drawn


class Player:
    def __init__(self, people: int) -> None:
        self.frames: list[float] = []
        self.moves: list[tuple[tuple[int, int], float]] = []  # each one's step, and when it came
        self._people = people
        self._game_frame = loop.frame
        self._random = Random(1)
        self._mode: Any = None
        self._pressed_at: object = None

    def frame(self, app: Any, updates: int) -> None:
        start = time.perf_counter()
        self._game_frame(app, updates)
        if self.moves:
            self.frames.append(time.perf_counter() - start)
        if self._mode is None:
            self._mode = app.scene.mode
            self._mode.match.listen(self._hear)
        if len(self._mode.table.roster.here) >= self._people:
            self._take_part(start - self.moves[-1][1] if self.moves else RESULT_SECONDS)
        elif self.moves:
            app.router.quit()

    def _take_part(self, waited: float) -> None:
        table, key = self._mode.table, self._mode.key
        if self._pressed_at == table.state.step:
            return
        if table.mover == table.viewer(key) and waited >= THINKING_SECONDS:
            self._pressed_at = table.state.step
            press(str(self._random.choice(table.match.position.legal_moves)))
        elif not table.is_in_play and waited >= RESULT_SECONDS:
            self._pressed_at = table.state.step
            for command in commands(table, key):
                if command.id in (CommandId.START, CommandId.READY):
                    command.run()

    def _hear(self, event: Event) -> None:
        if isinstance(event, Moved):
            self.moves.append((self._mode.table.state.step, time.perf_counter()))


def main() -> None:
    people, *options = sys.argv[1:]
    player = Player(int(people))
    loop.frame = player.frame
    arguments = ["--events", "--host", "--interface", "127.0.0.1", "--size", "1920x1080"]
    with TemporaryDirectory() as data:
        run_game([*arguments, *options, "--data-dir", data])
    print(json.dumps({"event": "figures", "frames": player.frames, "moves": player.moves}))


if __name__ == "__main__":
    main()
