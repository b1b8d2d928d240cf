"""The twist, taught in one line at the moment that it matters, until it has been learned."""

from collections import Counter
from collections.abc import Callable, Iterable
from enum import Enum

from game.engine.bitboard import HAS_LINE, bit
from game.engine.position import MARKS_KEPT
from game.i18n import N_
from game.match.events import Moved
from game.match.match import Match

TIMES_TO_LEARN = 3  # rounds in which a tip is shown
_BLINK_PLIES = range(2 * MARKS_KEPT, 2 * MARKS_KEPT + 4)  # each side's first two blinks


class Tip(Enum):
    BLINK = "blink"
    FAILED_ROW = "failed row"
    MEMORY = "memory"


_LINES = {
    Tip.BLINK: N_("The blinking mark is the oldest. It vanishes when a fourth is placed."),
    Tip.FAILED_ROW: N_("No win: the oldest mark of that row had to leave."),
    Tip.MEMORY: N_("Remember the order of your marks. After three, you move the oldest."),
}


def tip_for(match: Match) -> Tip | None:
    move, position = match.last_change, match.position
    if match.result or match.next_dealt:
        return None
    if isinstance(move, Moved) and move.vacated:
        with_oldest = position.marks(move.side).board | bit(move.vacated)
        if HAS_LINE[with_oldest]:
            return Tip.FAILED_ROW
    if match.rules.shows_oldest and len(match.round.moves) in _BLINK_PLIES:
        return Tip.BLINK
    return Tip.MEMORY if match.rules.must_pick and position.oldest is None else None


class Tips:
    """What one screen has taught."""

    def __init__(
        self, shown: Iterable[Tip] = (), record: Callable[[Tip], object] = lambda tip: None
    ) -> None:
        self._counts = Counter(shown)
        self._record = record
        self._last_round: dict[Tip, object] = {}

    def line(self, tip: Tip | None, round_: object) -> str:
        """Empty once the tip is learned. It counts as shown once for each different `round_`."""
        if tip is None:
            return ""
        if self._last_round.get(tip) != round_:
            if self._counts[tip] >= TIMES_TO_LEARN:
                return ""
            self._counts[tip] += 1
            self._last_round[tip] = round_
            self._record(tip)
        return _LINES[tip]
