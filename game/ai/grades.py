"""One move, graded as a person would see it: what was in plain sight, and then what was forced."""

from enum import Enum
from typing import NamedTuple

from game.ai.coach import threats
from game.ai.opponent import best_moves
from game.engine import Outcome, Position, evaluate


class Grade(Enum):
    DEALT = "dealt"  # nobody's own
    SOUND = "sound"
    EVEN_OPENING = "even opening"  # the centre or a corner, where an edge wins by force
    ALREADY_LOST = "already lost"  # a missed block, where blocking would only have lasted longer
    MISTAKE = "mistake"  # gives away a forced win or a draw
    MISSED_BLOCK = "missed block"
    MISSED_WIN = "missed win"

    @property
    def is_fault(self) -> bool:
        return self in (Grade.MISTAKE, Grade.MISSED_BLOCK, Grade.MISSED_WIN)


class Judgement(NamedTuple):
    grade: Grade
    better: int | None = None  # for a fault or any missed block, the cell to have played


def judge(before: Position, cell: int) -> Judgement:
    """A missed win in one is a fault even if the win is still forced. A lost side makes none."""
    after = before.play(cell)
    if after.is_over:
        return Judgement(Grade.SOUND)
    had, reply = evaluate(before), evaluate(after)
    if had.plies == 1:
        return Judgement(Grade.MISSED_WIN, best_moves(before)[0])
    if reply.plies == 1 and len(blocks := threats(before)) == 1:
        was_lost = had.outcome is Outcome.LOSS
        return Judgement(Grade.ALREADY_LOST if was_lost else Grade.MISSED_BLOCK, blocks.pop())
    if had.outcome.worth == -reply.outcome.worth:
        return Judgement(Grade.SOUND)
    if reply.outcome is Outcome.DRAW and not before.cells(before.to_move.other):
        return Judgement(Grade.EVEN_OPENING)
    return Judgement(Grade.MISTAKE, best_moves(before)[0])
