"""Replays the last six moves to a player who is put into the middle of a Memory round."""

from game.engine import Round
from game.engine.position import MARKS_KEPT
from game.match.events import Event, Moved, Restored, RoundStarted, Undone
from game.match.match import RECAP_SECONDS, Match

_MOVE_SECONDS = RECAP_SECONDS / 8  # six moves, with a pause before and after


class Recap:
    """It follows the match's own move list, so it also catches up with moves made meanwhile."""

    def __init__(self, match: Match) -> None:
        self.round: Round | None = None  # what to show in place of the match's
        self.move: Moved | None = None  # the last that was replayed
        self._match = match
        self._until_next = 0.0
        match.listen(self._hear)

    @property
    def running(self) -> bool:
        return self.round is not None

    def start(self) -> None:
        match = self._match
        if match.needs_recap:
            self.round = match.round.after(max(0, len(match.round.moves) - 2 * MARKS_KEPT))
            self.move, self._until_next = None, 1.5 * _MOVE_SECONDS

    def update(self, seconds: float) -> None:
        self._until_next -= seconds
        while self.round and self._until_next <= 0:
            self._until_next += _MOVE_SECONDS
            if to_come := self._match.round.moves[len(self.round.moves) :]:
                before = self.round.position
                self.move = Moved(before.to_move, to_come[0], before.oldest)
                self.round = self.round.play(to_come[0])
            else:
                self.round = None

    def _hear(self, event: Event) -> None:
        if isinstance(event, RoundStarted | Undone | Restored):
            self.round = self.move = None
        if isinstance(event, Restored):
            self.start()
