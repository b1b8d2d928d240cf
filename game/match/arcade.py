"""An arcade run: three lives against ten stages. The player is X, and is dealt a forced win."""

from dataclasses import dataclass, field, replace
from functools import lru_cache
from random import Random
from secrets import token_hex

from game.ai.deals import Deal
from game.ai.opponent import Level, best_moves
from game.engine import Outcome, Round, Side, evaluate
from game.match.characters import Mood
from game.match.events import Event, Moved, RoundStarted, Slipped
from game.match.match import Match, Refusal, Refused, Snapshot
from game.match.referee import Referee
from game.match.stages import STAGES, Stage, VariedOpponent

LIVES = 3
LIFE_POINTS = 1000  # for each that is left when the last stage is won
COUNT_IN_BEATS = 3
BEAT_SECONDS = 0.6
_WORRYING_PLIES = 4  # an opponent sees its defeat coming from this far

# Each is multiplied by the stage's number. A move costs more of the quick-win bonus than a best
# move earns, and neither counts past PAR, so stalling earns nothing.
CLEAR_POINTS = 100
QUICK_POINTS = 20  # for each move under PAR
BEST_MOVE_POINTS = 10  # for each best move among the first PAR
SLIP_POINTS = -25
PAR = 12  # in the player's own moves, which the dealt ones are not


@dataclass(frozen=True)
class RunState:
    """With the match's snapshot, all that it takes to resume a run."""

    stage: int = 1
    lives: int = LIVES
    score: int = 0
    settled: bool = False  # the finished round's points or lost life have been counted
    turn_ms: int = 0  # spent on the player's turn, so that quitting doesn't wind the clock back
    id: str = field(default="", compare=False)  # empty in a run that an earlier release saved
    won: bool = False  # the last stage has been cleared


class Run:
    def __init__(self, random: Random, saved: tuple[RunState, Snapshot] | None = None) -> None:
        self._random = random
        self._state = saved[0] if saved else RunState(id=token_hex(8))
        self._resume_at = saved[1] if saved else None
        self._count_in = 0.0  # seconds left
        self._has_just_slipped = False
        self.match = Match(self.stage.rules, slip_limit=self.stage.slip_limit, dealer=self._deal)
        self.match.listen(self._hear)
        self.referee = Referee(self.match, {})
        self._seat_opponent()

    @property
    def state(self) -> RunState:
        left = self.referee.clock_left
        spent = 0.0 if left is None else self.stage.turn_seconds - left
        return replace(self._state, turn_ms=round(1000 * spent), won=self.is_won)

    @property
    def stage(self) -> Stage:
        return STAGES[self._state.stage - 1]

    @property
    def stage_cleared(self) -> bool:
        return self.match.result is not None and self.match.result.winner is Side.X

    @property
    def is_won(self) -> bool:
        return self.stage_cleared and self.stage is STAGES[-1]

    @property
    def is_over(self) -> bool:
        return self.is_won or self._state.lives <= 0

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

    @property
    def stage_points(self) -> list[tuple[str, int]]:
        """The parts of the finished stage's points. A lost stage has none."""
        if not self.stage_cleared:
            return []
        match = self.match
        parts = points_for(self.stage, match.round, match.slips[Side.X], len(match.deal))
        return [*parts, ("Lives left", LIFE_POINTS * self._state.lives)] if self.is_won else parts

    def start(self) -> None:
        """Begins the run, or resumes the saved one."""
        if self._resume_at is None:
            self.match.start()
            return
        self.match.restore(self._resume_at)
        if self.referee.person_to_move:
            self.referee.update(self._state.turn_ms / 1000)
        elif self.match.next_dealt and not self.match.round.moves:
            self._count_in = COUNT_IN_BEATS * BEAT_SECONDS

    def update(self, seconds: float) -> None:
        if self._count_in:
            self._count_in = max(0.0, self._count_in - seconds)
        else:
            self.referee.update(seconds)

    def choose(self, cell: int) -> None:
        """The player points at a cell. Raises `Refused`."""
        try:
            self.referee.choose(cell)
        except Refused as refusal:
            is_taken = refusal.why in (Refusal.TAKEN, Refusal.LEAVING) and cell != self.match.lifted
            if not (is_taken and self.stage.strict and self.match.slip_limit):
                raise
            self.match.slip(Side.X, cell)

    def advance(self) -> None:
        """After a finished round: on to the next stage, or the same one again."""
        if self.match.result is None or self.is_over:
            return
        stage = self._state.stage + self.stage_cleared
        self._state = replace(self._state, stage=stage, settled=False)
        self._seat_opponent()
        if self.stage.rules is not self.match.rules:
            self.match.restore(
                Snapshot(Round.of(self.stage.rules), score=self.match.snapshot().score)
            )
        self.match.slip_limit = self.stage.slip_limit
        self.match.start()

    def _deal(self) -> Deal:
        return self.stage.draw_deal(self._random, self.match.deal)

    def _plies_to_win(self) -> int | None:
        """How far off the player's forced win is, if there is one."""
        verdict = evaluate(self.match.position)
        winning = Outcome.WIN if self.match.to_move is Side.X else Outcome.LOSS
        return verdict.plies if verdict.outcome is winning else None

    def _seat_opponent(self) -> None:
        self.referee.computers = {Side.O: VariedOpponent(self.stage, self._random)}
        self.referee.set_timers(countdown=False, turn_seconds=self.stage.turn_seconds)

    def _hear(self, event: Event) -> None:
        if isinstance(event, RoundStarted):
            self._count_in = COUNT_IN_BEATS * BEAT_SECONDS
        if isinstance(event, RoundStarted | Moved | Slipped):
            self._has_just_slipped = isinstance(event, Slipped)
        self._settle()

    def _settle(self) -> None:
        """Acts on the last `Moved`, not on `RoundOver`: a game may be saved between the two."""
        if self.match.result and not self._state.settled:
            self._state = replace(
                self._state,
                lives=self._state.lives - (not self.stage_cleared),
                score=self._state.score + sum(points for _, points in self.stage_points),
                settled=True,
            )


@lru_cache(maxsize=1)  # the result screen asks on every frame
def points_for(stage: Stage, round_: Round, slips: int, dealt: int = 0) -> list[tuple[str, int]]:
    """What winning `round_` earns, in labelled parts. Slips can cost all of it, but no more."""
    own_moves = list(zip(round_.positions(), round_.moves, strict=False))[dealt::2][:PAR]
    parts = {
        "Stage clear": CLEAR_POINTS,
        "Quick win": QUICK_POINTS * (PAR - len(own_moves)),
        "Best moves": BEST_MOVE_POINTS * sum(cell in best_moves(at) for at, cell in own_moves),
    }
    parts["Slips"] = max(SLIP_POINTS * slips, -sum(parts.values()))
    return [(label, points * stage.number) for label, points in parts.items() if points]
