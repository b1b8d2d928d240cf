"""Replays the last six moves to a player who is put into the middle of a Memory round."""

from dataclasses import replace

from game.engine import Position
from game.engine.position import MARKS_KEPT
from game.match.events import Event, Listener, Moved, Restored, RoundStarted, Undone
from game.match.match import RECAP_SECONDS, Match
from game.match.modes.view import Tone, View

_MOVE_SECONDS = RECAP_SECONDS / 8  # six moves, with a pause before and after


class Recap:
    """It follows the match's own move list, so it also catches up with moves made meanwhile."""

    def __init__(self, match: Match, show: Listener) -> None:
        self.position: Position | None = None  # what to draw in place of the match's
        self._match = match
        self._show = show
        self._plies = 0
        self._until_next = 0.0

    @property
    def running(self) -> bool:
        return self.position is not None

    def start(self) -> None:
        match = self._match
        if match.needs_recap:
            self._plies = max(0, len(match.round.moves) - 2 * MARKS_KEPT)
            self.position = match.round.after(self._plies).position
            self._until_next = 1.5 * _MOVE_SECONDS

    def hear(self, event: Event) -> None:
        """Passes the match's event on to be shown, unless the recap will come to it."""
        if isinstance(event, RoundStarted | Undone | Restored):
            self.position = None
        if not self.running:
            self._show(event)
        if isinstance(event, Restored):
            self.start()

    def add_to(self, view: View) -> View:
        if not self.running:
            return view
        return replace(
            view, headline="The last moves", tone=Tone.TEXT, note="Watch the order.", my_turn=False
        )

    def update(self, seconds: float) -> None:
        self._until_next -= seconds
        if self.position is None or self._until_next > 0:
            return
        moves = self._match.round.moves
        if self._plies >= len(moves):
            self.position = None
            return
        before, cell = self.position, moves[self._plies]
        self.position = before.play(cell)
        self._plies += 1
        self._until_next = _MOVE_SECONDS
        self._show(Moved(before.to_move, cell, before.oldest))
