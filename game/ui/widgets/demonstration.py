"""Two computers at play on the main screen: an ordinary match, watched at half speed."""

from collections.abc import Callable
from random import Random

from game.ai.opponent import Level, Opponent
from game.engine import Round, Rules, Side
from game.match.events import Event
from game.match.match import Match, Snapshot
from game.match.modes.view import Board
from game.match.referee import Referee
from game.ui.geometry import Box
from game.ui.render.canvas import Canvas
from game.ui.widgets.board import BoardView

_OPENING = (2, 7, 5, 8, 9, 1)  # six marks, so that the idea shows at once
_PACE = 0.4
_RESULT_SECONDS = 2.0


class Demonstration:
    def __init__(self, random: Random, wake: Callable[[], None]) -> None:
        self._match = Match(Rules.INFINITE)
        self._match.restore(Snapshot(Round.of(moves=_OPENING)))
        self._match.listen(self._hear)
        self._referee = Referee(self._match, dict.fromkeys(Side, Opponent(Level.SHARP, random)))
        self._view = BoardView()
        self._wake = wake
        self._since_event = 0.0

    def update(self, seconds: float) -> None:
        self._since_event += seconds
        self._view.update(seconds)
        self._referee.update(seconds * _PACE)
        if self._match.result and self._since_event > _RESULT_SECONDS:
            self._match.next_round()

    def draw(self, canvas: Canvas, board: Box, still: bool) -> None:
        position = self._match.position
        self._view.draw(canvas, board, Board(position, blinking=position.oldest), still)

    def _hear(self, event: Event) -> None:
        self._since_event = 0.0
        self._view.hear(event)
        self._wake()
