"""Why a round ended in a line, judged by the loser's last move."""

from enum import Enum, auto

from game.ai.coach import threats
from game.engine import Round


class Cause(Enum):
    """The first that fits is the cause."""

    MISSED_WIN = auto()  # the loser could have completed a line
    BLOCKER_LEFT = auto()  # the winner took the cell that the loser's oldest mark had just left
    DOUBLE_THREAT = auto()  # there were two cells to block, which only happens in Classic
    MISSED_BLOCK = auto()


def cause_of(round_: Round) -> tuple[Cause, int]:
    """The cause, and the cell to mark: the win that was missed, or else the winning cell."""
    if round_.position.winner is None:
        raise ValueError("the round did not end in a line")
    before, last_cell = round_.after(len(round_.moves) - 2).position, round_.moves[-1]
    for cell in before.legal_moves:
        if before.play(cell).winner:
            return Cause.MISSED_WIN, cell
    if last_cell == before.oldest:
        return Cause.BLOCKER_LEFT, last_cell
    return Cause.DOUBLE_THREAT if len(threats(before)) > 1 else Cause.MISSED_BLOCK, last_cell
