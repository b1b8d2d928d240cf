"""An arcade run: three lives against ten stages, for a score."""

import os
from dataclasses import replace
from functools import lru_cache
from random import Random

from game.ai.opponent import best_moves
from game.arcade.bout import Bout
from game.arcade.stages import STAGES, Stage
from game.engine import Round, Side
from game.i18n import N_
from game.match.events import Event
from game.match.match import Snapshot
from game.match.recording import MAX_LIVES, RunState

LIFE_POINTS = 1000  # for each that is left when the last stage is won

# Each is multiplied by the stage's number. A move costs more of the quick-win bonus than a best
# move earns, and neither counts past PAR, so stalling earns nothing.
CLEAR_POINTS = 100
QUICK_POINTS = 20  # for each move under PAR
BEST_MOVE_POINTS = 10  # for each best move among the first PAR
SLIP_POINTS = -25
PAR = 12  # in the player's own moves, which the dealt ones are not


class Run(Bout):
    def __init__(self, random: Random, saved: tuple[RunState, Snapshot] | None = None) -> None:
        self._state = saved[0] if saved else RunState(id=os.urandom(8).hex())
        self._resume_at = saved[1] if saved else None
        self.has_just_earned_life = False
        super().__init__(STAGES[self._state.stage - 1], random)

    @property
    def state(self) -> RunState:
        left = self.referee.clock_left
        spent = 0.0 if left is None else self.stage.turn_seconds - left
        return replace(self._state, turn_ms=round(1000 * spent), won=self.is_won)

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
        match = self.match
        parts = points_for(self.stage, match.round, match.slips[Side.X], len(match.deal))
        return (
            [*parts, (N_("Lives left {points}"), LIFE_POINTS * self._state.lives)]
            if self.is_won
            else parts
        )

    def start(self) -> None:
        """Begins the run, or resumes the saved one."""
        if self._resume_at is None:
            self.match.start()
            return
        self.match.restore(self._resume_at)
        if self.referee.person_to_move:
            self.referee.set_clock(self.stage.turn_seconds - self._state.turn_ms / 1000)
        elif self.match.next_dealt and not self.match.round.moves:
            self._begin_count_in()

    def advance(self) -> None:
        """After a finished round: on to the next stage, or the same one again."""
        if self.match.result is None or self.is_over:
            return
        number = self._state.stage + self.stage_cleared
        self._state = replace(self._state, stage=number, settled=False)
        self._meet(STAGES[number - 1])
        self.match.start()

    def _hear(self, event: Event) -> None:
        """Settles on the last `Moved`, not on `RoundOver`: a game may be saved between the two."""
        super()._hear(event)
        if self.match.result and not self._state.settled:
            self.has_just_earned_life = self.stage_cleared and self.stage.earns_life
            lives = self._state.lives + self.has_just_earned_life - (not self.stage_cleared)
            self._state = replace(
                self._state,
                lives=min(MAX_LIVES, lives),
                score=self._state.score + sum(points for _label, points in self.stage_points),
                settled=True,
            )


@lru_cache(maxsize=1)  # the result screen asks on every frame
def points_for(stage: Stage, round_: Round, slips: int, dealt: int = 0) -> list[tuple[str, int]]:
    """What winning `round_` earns, in labelled parts. Slips can cost all of it, but no more."""
    own_moves = list(zip(round_.positions(), round_.moves, strict=False))[dealt::2][:PAR]
    parts = {
        # Translators: the parts of an arcade score. {points} is such as +120. About 14 letters.
        N_("Stage clear {points}"): CLEAR_POINTS,
        N_("Quick win {points}"): QUICK_POINTS * (PAR - len(own_moves)),
        N_("Best moves {points}"): BEST_MOVE_POINTS
        * sum(cell in best_moves(at) for at, cell in own_moves),
    }
    parts[N_("Slips {points}")] = max(SLIP_POINTS * slips, -sum(parts.values()))
    return [(label, points * stage.number) for label, points in parts.items() if points]
