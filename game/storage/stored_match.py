"""The rounds of the history that were played as one match, party or arcade run."""

from collections import Counter

import msgspec

from game.engine import Side
from game.match.events import Standing
from game.storage.stored_round import StoredRound


class StoredMatch(msgspec.Struct, gc=False):
    rounds: list[StoredRound]
    decider: StoredRound | None = None  # the round that won it, unless it was endless or left
    score: tuple[int, int] = (0, 0)  # X's and O's
    assisted: bool = False

    def add(self, stored: StoredRound) -> None:
        self.rounds.append(stored)
        x, o = self.score
        self.score = x + (stored.winner is Side.X), o + (stored.winner is Side.O)
        self.assisted |= stored.assisted
        if stored.decides and stored.winner and not self.decider:
            self.decider = stored

    @property
    def last(self) -> StoredRound:
        return self.rounds[-1]

    @property
    def standings(self) -> tuple[Standing, ...]:
        """A party's, best first: as it ended, or else by the rounds won so far."""
        if self.decider and self.decider.party:
            return self.decider.party
        wins: Counter[str] = Counter()
        for stored in self.rounds:
            for side, name in zip(Side, stored.names, strict=True):
                wins[name] += stored.winner is side
        return tuple(Standing(*each) for each in wins.most_common())


def continues(match: StoredMatch, stored: StoredRound) -> bool:
    """Version 1.0 kept no matches. A day's rounds in a row with one opponent stand for one."""
    last = match.last
    return (
        not last.match_id
        and (last.mode, last.rules, last.side) == (stored.mode, stored.rules, stored.side)
        and last.date[:10] == stored.date[:10]
        and last.players == stored.players
    )
