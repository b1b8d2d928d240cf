"""How each player has done, in all and against each of the others."""

from collections import defaultdict
from dataclasses import dataclass

from game.engine import Side
from game.match.names import DEFAULT_NAMES, name_key
from game.storage.stored_round import Player, StoredRound


@dataclass(slots=True)
class Tally:
    rounds_won: int = 0
    rounds_lost: int = 0
    ties: int = 0
    matches_won: int = 0
    matches_lost: int = 0

    @property
    def rounds(self) -> int:
        return self.rounds_won + self.rounds_lost + self.ties


class Ledger:
    """A player with no name has no rivalries. Rounds against them still count for the other."""

    def __init__(self) -> None:
        self._totals: dict[Player, Tally] = defaultdict(Tally)
        self._rivals: dict[Player, dict[Player, Tally]] = defaultdict(lambda: defaultdict(Tally))

    def add_rounds(self, players: tuple[Player, Player], winner: Side | None, count: int) -> None:
        for side, tally in self._tallies(*players):
            tally.rounds_won += count * (winner is side)
            tally.rounds_lost += count * (winner is side.other)
            tally.ties += count * (winner is None)

    def add_match(self, decider: StoredRound) -> None:
        """A party is a match for each who was in it, and for no one rivalry."""
        if decider.party is None:
            for side, tally in self._tallies(*decider.players):
                tally.matches_won += decider.winner is side
                tally.matches_lost += decider.winner is not side
        for place, standing in enumerate(decider.party or ()):
            tally = self._totals[Player(standing.name)]
            tally.matches_won += place == 0
            tally.matches_lost += place > 0

    def people(self) -> list[tuple[Player, Tally]]:
        """Those who have played most come first."""
        named = {p: tally for p, tally in self._totals.items() if p.name and not p.is_computer}
        return _busiest_first(named)

    def known_as(self, player: Player) -> Player:
        """Spelled as the history has it."""
        wanted = name_key(player.name), player.is_computer
        return next(
            (p for p in self._totals if (name_key(p.name), p.is_computer) == wanted), player
        )

    def rivals(self, player: Player) -> list[tuple[Player, Tally]]:
        """Each with `player`'s own results against them."""
        return _busiest_first(self._rivals.get(player, {}))

    def lead(self, one: Player, other: Player, reader: Player | None = None) -> str:
        """Who leads, in a sentence: by matches if they have finished one. Empty for strangers.

        A `reader` who has chosen no name is "you".
        """
        tally = self._rivals.get(one, {}).get(other)
        if tally is None:
            return ""
        won, lost, units = tally.matches_won, tally.matches_lost, ("match", "matches")
        if not (won or lost):
            won, lost, units = tally.rounds_won, tally.rounds_lost, ("round", "rounds")
        if won < lost:
            return self.lead(other, one, reader)
        count = f"{won:,} {units[won != 1]}"
        you = reader if reader and reader.name in DEFAULT_NAMES else None
        first, leads = ("You", "lead") if one == you else (one.name, "leads")
        second = "you" if other == you else other.name
        if won == lost:
            return f"{first} and {second} are level, at {count} each."
        return f"{first} {leads} {second} by {count} to {lost:,}."

    def lead_as_seated(self, players: tuple[Player, Player], side: Side | None) -> str:
        """Between X and O, for the one who plays `side`, or for both."""
        x, o = map(self.known_as, players)
        return self.lead(x, o, side and (x if side is Side.X else o))

    def _tallies(self, x: Player, o: Player) -> list[tuple[Side, Tally]]:
        tallies = [(Side.X, self._totals[x]), (Side.O, self._totals[o])]
        if x.name and o.name and x != o:
            tallies += [(Side.X, self._rivals[x][o]), (Side.O, self._rivals[o][x])]
        return tallies


def _busiest_first(tallies: dict[Player, Tally]) -> list[tuple[Player, Tally]]:
    return sorted(tallies.items(), key=lambda item: -item[1].rounds)
