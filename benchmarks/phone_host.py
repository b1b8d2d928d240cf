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
from game.net.online import Offer, Phase

THINKING_SECONDS = 0.1


class Player:
    def __init__(self) -> None:
        self.frames: list[float] = []
        self.moves: list[float] = []  # when each was on this board
        self._game_frame = loop.frame
        self._random = Random(1)
        self._online: Any = None
        self._pressed_after = -1

    def frame(self, app: Any, updates: int, in_real_time: bool) -> None:
        start = time.perf_counter()
        self._game_frame(app, updates, in_real_time)
        if self._online is None:
            self._online = app.scene.mode.online
            self._online.match.listen(self._hear)
        online, match = self._online, self._online.match
        if online.phase is Phase.ALONE:
            app.router.quit()
        if online.phase is not Phase.PLAYING:
            return
        if self.moves:
            self.frames.append(time.perf_counter() - start)
        is_due = start - max(self.moves, default=0) >= THINKING_SECONDS
        if match.result:
            if online.their_offer:
                online.offer(Offer.NEXT_ROUND)
        elif match.to_move is online.side and is_due and self._pressed_after < len(self.moves):
            self._pressed_after = len(self.moves)
            press(str(self._random.choice(match.position.legal_moves)))

    def _hear(self, event: Event) -> None:
        if isinstance(event, Moved):
            self.moves.append(time.perf_counter())


def main() -> None:
    player = Player()
    loop.frame = player.frame
    arguments = ["--events", "--host", "--interface", "127.0.0.1", "--size", "1920x1080"]
    with TemporaryDirectory() as data:
        run_game([*arguments, "--data-dir", data])
    print(json.dumps({"event": "figures", "frames": player.frames, "moves": player.moves}))


if __name__ == "__main__":
    main()
