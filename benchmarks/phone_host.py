"""The game's window, hosting on loopback and playing X at random. It times its frames and moves.

python -m benchmarks.phone_host
"""

import json
import time
from random import Random
from tempfile import TemporaryDirectory
from typing import Any

from benchmarks.autoplay import loop, press, run_game
from game.match.events import Event, Moved
from game.match.modes.mode import CommandId
from game.match.party.state import Stage
from game.table.table import SCREEN

THINKING_SECONDS = 0.1


class Player:
    def __init__(self) -> None:
        self.frames: list[float] = []
        self.moves: list[tuple[int, str, float]] = []  # each one's number, side and time
        self._game_frame = loop.frame
        self._random = Random(1)
        self._table: Any = None
        self._pressed_at: object = None

    def frame(self, app: Any, updates: int, in_real_time: bool) -> None:
        start = time.perf_counter()
        self._game_frame(app, updates, in_real_time)
        if self._table is None:
            self._table = app.scene.mode.table
            self._table.match.listen(self._hear)
        table, state = self._table, self._table.state
        if state.stage is Stage.PODIUM:  # the phone has left
            app.router.quit()
            return
        if self.moves:
            self.frames.append(time.perf_counter() - start)
        is_due = not self.moves or start - self.moves[-1][2] >= THINKING_SECONDS
        if state.ready:
            table.press(SCREEN, CommandId.READY)
        elif is_due and table.is_awaited(SCREEN) and table.mover and self._pressed_at != state.step:
            self._pressed_at = state.step
            press(str(self._random.choice(table.match.position.legal_moves)))

    def _hear(self, event: Event) -> None:
        if isinstance(event, Moved):
            self.moves.append((self._table.match.changes, event.side.value, time.perf_counter()))


def main() -> None:
    player = Player()
    loop.frame = player.frame
    arguments = ["--events", "--host", "--interface", "127.0.0.1", "--size", "1920x1080"]
    with TemporaryDirectory() as data:
        run_game([*arguments, "--data-dir", data])
    print(json.dumps({"event": "figures", "frames": player.frames, "moves": player.moves}))


if __name__ == "__main__":
    main()
