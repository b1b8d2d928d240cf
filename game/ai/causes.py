"""Why a round ended in a line, judged by the loser's last move."""

from enum import Enum, auto
from functools import lru_cache

from game.ai.coach import false_threats, threats
from game.engine import Position, Round


class Cause(Enum):
    """The first that fits is the cause."""

    MISSED_WIN = auto()  # the loser could have completed a line
    BLOCKER_LEFT = auto()  # the winner took the cell that the loser's oldest mark had just left
    WRONG_LINE = auto()  # the loser blocked a line that needed a mark which was about to leave
    DOUBLE_THREAT = auto()  # there were two cells to block, which only happens in Classic
    MISSED_BLOCK = auto()


@lru_cache(maxsize=4)  # the board asks at every frame
def cause_of(round_: Round) -> tuple[Cause, int]:
    """The cause, and the cell to mark: the win that was missed, or else the winning cell."""
    if round_.position.winner is None:
        raise ValueError("the round did not end in a line")
    return cause_after(round_.after(len(round_.moves) - 2).position, *round_.moves[-2:])


def cause_after(before: Position, cell: int, winning_reply: int) -> tuple[Cause, int]:
    """The same for any move that allows a line, whether or not that was then made."""
    for win in before.legal_moves:
        if before.play(win).winner:
            return Cause.MISSED_WIN, win
    if winning_reply == before.oldest:
        return Cause.BLOCKER_LEFT, winning_reply
    if cell in false_threats(before):
        return Cause.WRONG_LINE, winning_reply
    return Cause.DOUBLE_THREAT if len(threats(before)) > 1 else Cause.MISSED_BLOCK, winning_reply
