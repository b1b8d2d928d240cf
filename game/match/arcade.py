"""An arcade run: three lives against ten stages. The player is X, and opens every one."""

from dataclasses import dataclass, replace
from functools import lru_cache
from random import Random
from typing import NamedTuple

from game.ai.opponent import Level, Opponent, best_moves
from game.engine import Round, Rules, Side
from game.match.events import Event
from game.match.match import Match, Snapshot
from game.match.referee import Referee

LIVES = 3

# Each is multiplied by the stage's number. A move costs more of the quick-win bonus than a best
# move earns, and neither counts past PAR, so stalling earns nothing.
CLEAR_POINTS = 100
QUICK_POINTS = 20  # for each move under PAR
BEST_MOVE_POINTS = 10  # for each best move among the first PAR
SLIP_POINTS = -25
PAR = 12  # in the player's own moves


class Stage(NamedTuple):
    number: int
    rules: Rules
    level: Level
    turn_seconds: int


STAGES = (
    Stage(1, Rules.INFINITE, Level.ROOKIE, 20),
    Stage(2, Rules.MEMORY, Level.ROOKIE, 18),
    Stage(3, Rules.INFINITE, Level.CASUAL, 16),
    Stage(4, Rules.MEMORY, Level.CASUAL, 14),
    Stage(5, Rules.INFINITE, Level.SHARP, 12),
    Stage(6, Rules.MEMORY, Level.SHARP, 11),
    Stage(7, Rules.INFINITE, Level.EXPERT, 10),
    Stage(8, Rules.MEMORY, Level.EXPERT, 9),
    Stage(9, Rules.INFINITE, Level.PERFECT, 8),
    Stage(10, Rules.MEMORY, Level.PERFECT, 7),
)


@dataclass(frozen=True)
class RunState:
    """With the match's snapshot, all that it takes to resume a run."""

    stage: int = 1
    lives: int = LIVES
    score: int = 0
    settled: bool = False  # the finished round's points or lost life have been counted
    turn_ms: int = 0  # spent on the player's turn, so that quitting doesn't wind the clock back


class Run:
    def __init__(self, random: Random, saved: tuple[RunState, Snapshot] | None = None) -> None:
        self._random = random
        self._state = saved[0] if saved else RunState()
        self._resume_at = saved[1] if saved else None
        self.match = Match(self.stage.rules)
        self.match.listen(self._settle)
        self.referee = Referee(self.match, {})
        self._seat_opponent()

    @property
    def state(self) -> RunState:
        left = self.referee.clock_left
        spent = 0.0 if left is None else self.stage.turn_seconds - left
        return replace(self._state, turn_ms=round(1000 * spent))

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
    def stage_points(self) -> list[tuple[str, int]]:
        """The parts of the finished stage's points. A lost stage has none."""
        if not self.stage_cleared:
            return []
        return points_for(self.stage, self.match.round, self.match.slips[Side.X])

    def start(self) -> None:
        """Begins the run, or resumes the saved one."""
        if self._resume_at is None:
            self.match.start()
            return
        self.match.restore(self._resume_at)
        if self.referee.person_to_move:
            self.referee.update(self._state.turn_ms / 1000)

    def update(self, seconds: float) -> None:
        self.referee.update(seconds)

    def choose(self, cell: int) -> None:
        """The player points at a cell. Raises `Refused`."""
        self.referee.choose(cell)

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
        self.match.start()

    def _seat_opponent(self) -> None:
        self.referee.computers = {Side.O: Opponent(self.stage.level, self._random)}
        self.referee.set_timers(countdown=False, turn_seconds=self.stage.turn_seconds)

    def _settle(self, _: Event) -> None:
        """Acts on the last `Moved`, not on `RoundOver`: a game may be saved between the two."""
        if self.match.result and not self._state.settled:
            self._state = replace(
                self._state,
                lives=self._state.lives - (not self.stage_cleared),
                score=self._state.score + sum(points for _, points in self.stage_points),
                settled=True,
            )


@lru_cache(maxsize=1)  # the result screen asks on every frame
def points_for(stage: Stage, round_: Round, slips: int) -> list[tuple[str, int]]:
    """What winning `round_` earns, in labelled parts. Slips can cost all of it, but no more."""
    own_moves = list(zip(round_.positions(), round_.moves, strict=False))[::2][:PAR]
    parts = {
        "Stage clear": CLEAR_POINTS,
        "Quick win": QUICK_POINTS * (PAR - len(own_moves)),
        "Best moves": BEST_MOVE_POINTS * sum(cell in best_moves(at) for at, cell in own_moves),
    }
    parts["Slips"] = max(SLIP_POINTS * slips, -sum(parts.values()))
    return [(label, points * stage.number) for label, points in parts.items() if points]
