"""The rounds of the history that were played as one match, party or arcade run."""

from collections import Counter

import msgspec

from game.engine import Side
from game.match.events import Standing
from game.match.records.stored_round import StoredRound


class StoredMatch(msgspec.Struct, gc=False, eq=False):
    rounds: list[StoredRound]  # each with the result that it had last

    @property
    def last(self) -> StoredRound:
        return self.rounds[-1]

    @property
    def is_party(self) -> bool:
        """A match for two can grow into one."""
        return self.last.party is not None

    @property
    def score(self) -> tuple[int, int]:
        """X's and O's. Versions 1.0 and 1.1 didn't store it."""
        if self.last.score:
            return self.last.score
        wins = Counter(stored.winner for stored in self.rounds)
        return wins[Side.X], wins[Side.O]

    @property
    def assisted(self) -> bool:
        return any(stored.assisted for stored in self.rounds)

    @property
    def standings(self) -> tuple[Standing, ...]:
        """A party's, best first: as it ended, or else by the rounds won so far."""
        if self.last.party:
            return self.last.party
        if self.last.wins and len(self.last.wins) == len(self.last.everyone):
            return tuple(map(Standing, self.last.everyone, self.last.wins))
        wins: Counter[str] = Counter()  # version 1.1 didn't store them
        for stored in self.rounds:
            for side, name in zip(Side, stored.names, strict=True):
                wins[name] += stored.winner is side
        return tuple(Standing(*each) for each in wins.most_common())

    def goes_on_with(self, stored: StoredRound) -> bool:
        """Version 1.0 kept no matches. A day's rounds in a row with one opponent stand for one."""
        last = self.last
        if last.decides or last.match_id != stored.match_id:
            return False
        return bool(last.match_id) or (
            (last.mode, last.rules, last.side) == (stored.mode, stored.rules, stored.side)
            and last.date[:10] == stored.date[:10]
            and last.players == stored.players
        )
