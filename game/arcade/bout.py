"""Rounds against one arcade opponent. The player is X, and is dealt a forced win."""

from random import Random

from game.ai.deals import Deal
from game.ai.opponent import Level
from game.arcade.stages import Stage, VariedOpponent
from game.engine import Outcome, Round, Side, evaluate
from game.match.events import Event, Moved, RoundStarted, Slipped
from game.match.faces import Mood
from game.match.match import Match, Snapshot
from game.match.referee import Referee

COUNT_IN_BEATS = 3
BEAT_SECONDS = 0.6
_WORRYING_PLIES = 4  # an opponent sees its defeat coming from this far


class Bout:
    """On its own it is practice. A `Run` adds the lives, the score and the climb."""

    def __init__(self, stage: Stage, random: Random) -> None:
        self._random = random
        self._count_in = 0.0  # seconds left
        self._has_just_slipped = False
        self.match = Match(stage.rules, dealer=self._deal)
        self.match.listen(self._hear)
        self.referee = Referee(self.match, {})
        self._meet(stage)

    @property
    def stage_cleared(self) -> bool:
        return self.match.result is not None and self.match.result.winner is Side.X

    @property
    def is_hopeless(self) -> bool:
        """The win has gone, against an opponent that never gives it back."""
        is_live = self.match.result is None and self.match.is_begun
        return is_live and self.stage.level is Level.PERFECT and self._plies_to_win() is None

    @property
    def count_in(self) -> float:
        """The beats left before the deal begins, or 0."""
        return self._count_in / BEAT_SECONDS

    @property
    def mood(self) -> Mood:
        """The opponent's. It follows what the player has done, and points at no cell."""
        match = self.match
        if match.result:
            return Mood.BEATEN if self.stage_cleared else Mood.GLEEFUL
        if not (match.is_begun or self._has_just_slipped):
            return Mood.CALM
        plies = self._plies_to_win()
        if plies is None or self._has_just_slipped:
            return Mood.SMUG
        return Mood.WORRIED if plies <= _WORRYING_PLIES else Mood.CALM

    def start(self) -> None:
        self.match.start()

    def update(self, seconds: float) -> None:
        if self._count_in:
            self._count_in = max(0.0, self._count_in - seconds)
        else:
            self.referee.update(seconds)

    def choose(self, cell: int) -> None:
        """The player points at a cell. Raises `Refused`."""
        self.referee.choose(cell)

    def _meet(self, stage: Stage) -> None:
        """Seats the stage's opponent, on its terms."""
        self.stage = stage
        self.referee.computers = {Side.O: VariedOpponent(stage, self._random)}
        self.referee.set_timers(countdown=False, turn_seconds=stage.turn_seconds)
        if stage.rules is not self.match.rules:
            self.match.restore(Snapshot(Round.of(stage.rules), score=self.match.snapshot().score))
        self.match.slip_limit = stage.slip_limit

    def _begin_count_in(self) -> None:
        self._count_in = COUNT_IN_BEATS * BEAT_SECONDS

    def _deal(self) -> Deal:
        return self.stage.draw_deal(self._random, self.match.deal)

    def _plies_to_win(self) -> int | None:
        """How far off the player's forced win is, if there is one."""
        verdict = evaluate(self.match.position)
        winning = Outcome.WIN if self.match.to_move is Side.X else Outcome.LOSS
        return verdict.plies if verdict.outcome is winning else None

    def _hear(self, event: Event) -> None:
        if isinstance(event, RoundStarted):
            self._begin_count_in()
        if isinstance(event, RoundStarted | Moved | Slipped):
            self._has_just_slipped = isinstance(event, Slipped)
