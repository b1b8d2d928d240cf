"""How each player has done, in all and against each of the others."""

from collections import defaultdict
from dataclasses import dataclass

from game.engine import Side
from game.match.match import ModeName
from game.match.records.stored_round import Competitor, StoredRound


@dataclass(slots=True)
class ScoreCard:
    rounds_won: int = 0
    rounds_lost: int = 0
    ties: int = 0
    matches_won: int = 0
    matches_lost: int = 0

    @property
    def rounds(self) -> int:
        return self.rounds_won + self.rounds_lost + self.ties

    @property
    def matches(self) -> int:
        return self.matches_won + self.matches_lost

    @property
    def lead(self) -> tuple[int, int]:
        """Won and lost, as a rivalry is told: in matches once there is one, and else in rounds."""
        if self.matches:
            return self.matches_won, self.matches_lost
        return self.rounds_won, self.rounds_lost


class Ledger:
    """A player with no name has no rivalries. Rounds against them still count for the other."""

    def __init__(self) -> None:
        self._totals: dict[Competitor, ScoreCard] = defaultdict(ScoreCard)
        self._rivals: dict[Competitor, dict[Competitor, ScoreCard]] = defaultdict(
            lambda: defaultdict(ScoreCard)
        )

    def count(self, stored: StoredRound, times: int) -> None:
        """`times` is 1 to add a round, and -1 to take it back.

        A party is a match for each who was in it, and for no one rivalry.
        """
        if stored.mode is ModeName.RETRY:
            return
        champion = stored.match_winner
        for side, tally in self._tallies(*stored.players):
            if stored.winner is None:
                tally.ties += times
            elif stored.winner is side:
                tally.rounds_won += times
            else:
                tally.rounds_lost += times
            if champion:
                tally.matches_won += times * (champion is side)
                tally.matches_lost += times * (champion is not side)
        for place, standing in enumerate(stored.party or ()):
            tally = self._totals[Competitor(standing.name)]
            tally.matches_won += times * (place == 0)
            tally.matches_lost += times * (place > 0)

    def people(self) -> list[tuple[Competitor, ScoreCard]]:
        """Those who have played most come first."""
        named = {p: tally for p, tally in self._totals.items() if p.name and not p.is_computer}
        return _busiest_first(named)

    def rivals(self, player: Competitor) -> list[tuple[Competitor, ScoreCard]]:
        """Each with `player`'s own results against them."""
        return _busiest_first(self._rivals.get(player, {}))

    def between(self, player: Competitor, rival: Competitor) -> ScoreCard:
        """`player`'s results against `rival`."""
        return self._rivals.get(player, {}).get(rival) or ScoreCard()

    def _tallies(self, x: Competitor, o: Competitor) -> list[tuple[Side, ScoreCard]]:
        tallies = [(Side.X, self._totals[x]), (Side.O, self._totals[o])]
        if x.name and o.name and x != o:
            tallies += [(Side.X, self._rivals[x][o]), (Side.O, self._rivals[o][x])]
        return tallies


def _busiest_first(tallies: dict[Competitor, ScoreCard]) -> list[tuple[Competitor, ScoreCard]]:
    played = [(player, tally) for player, tally in tallies.items() if tally.rounds or tally.matches]
    return sorted(played, key=lambda item: -item[1].rounds)
