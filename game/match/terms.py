"""What is agreed before a match: the rules, its length and its options."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum

from game.ai.deals import Deal
from game.engine import Rules
from game.match.match import Match, SlipsAllowed, Snapshot, WinsNeeded

USUAL_SLIP_LIMIT = 3


class Opening(Enum):
    EMPTY = "empty"
    DEALT = "dealt"


@dataclass(frozen=True)
class Terms:
    rules: Rules
    first_to: WinsNeeded | None = None
    start: Opening = Opening.EMPTY
    slip_limit: SlipsAllowed | None = None

    @classmethod
    def of(cls, snapshot: Snapshot) -> "Terms":
        start = Opening.DEALT if snapshot.deal else Opening.EMPTY
        return cls(snapshot.round.rules, snapshot.first_to, start, snapshot.slip_limit)

    def match(self, dealer: Callable[[], Deal]) -> Match:
        """A new match. An option that does not apply to the rules is left out."""
        is_dealt = self.start is Opening.DEALT and self.rules.marks_leave
        slip_limit = self.slip_limit if self.rules.must_pick else None
        return Match(self.rules, self.first_to, slip_limit, dealer if is_dealt else None)
