"""Winner stays on: the loser goes to the back of the queue, and the challenger takes their side."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from random import Random

from game.engine import Side
from game.match.events import Standing, places_by
from game.match.names import MIN_PLAYERS, check_newcomer, name_key


@dataclass(frozen=True)
class StaysOn:
    players: tuple[str, ...]  # X, O, and then the queue
    first_to: int | None
    wins: dict[str, int] = field(default_factory=dict)  # kept for those who leave and come back
    opener: Side = Side.X

    @property
    def pair(self) -> tuple[str, str]:
        return self.players[0], self.players[1]

    @property
    def queue(self) -> tuple[str, ...]:
        return self.players[2:]

    @property
    def score(self) -> tuple[int, int]:
        x, o = (self.wins.get(name, 0) for name in self.pair)
        return x, o

    @property
    def winner(self) -> str | None:
        best = self.standings[0]
        return best.name if best.wins == self.first_to else None

    @property
    def standings(self) -> tuple[Standing, ...]:
        """Of two with as many wins, whoever got there first is ahead."""
        names = [name for name in self.everyone if name in self.players]
        table = [Standing(name, self.wins.get(name, 0)) for name in names]
        return tuple(sorted(table, key=lambda standing: -standing.wins))

    @property
    def places(self) -> tuple[int, ...]:
        """Of the standings. Those with as many wins share one."""
        return places_by([-wins for _, wins in self.standings])

    def after(self, winner: Side) -> StaysOn:
        """The party once this side has won a round."""
        name, wins = self._on(winner), dict(self.wins)
        wins[name] = wins.pop(name, 0) + 1
        beaten = replace(self, players=(*self.players, self._on(winner.other)), wins=wins)
        return beaten._challenge(winner.other)

    def join(self, name: str) -> StaysOn:
        check_newcomer(name, self.players)
        known = next((each for each in self.wins if name_key(each) == name_key(name)), name)
        return replace(self, players=(*self.players, known))

    def leave(self, name: str) -> StaysOn:
        if len(self.players) == MIN_PLAYERS:
            raise ValueError("It takes two to play.")
        if name in self.pair:
            return self._challenge(Side.X if name == self._on(Side.X) else Side.O)
        return replace(self, players=tuple(each for each in self.players if each != name))

    @property
    def everyone(self) -> tuple[str, ...]:
        """With those who have left, and whose wins are kept."""
        return tuple(dict.fromkeys([*self.wins, *self.players]))

    def renamed(self, names: Mapping[str, str]) -> StaysOn:
        wins = {names[name]: count for name, count in self.wins.items()}
        return replace(self, players=tuple(names[name] for name in self.players), wins=wins)

    def again(self, random: Random) -> StaysOn:
        """A new party, which the two who did worst begin."""
        return StaysOn(tuple(name for name, _ in reversed(self.standings)), self.first_to)

    def _on(self, side: Side) -> str:
        return self.players[0 if side is Side.X else 1]

    def _challenge(self, side: Side) -> StaysOn:
        """The head of the queue takes this side, and opens."""
        x, o, challenger, *queue = self.players
        pair = (challenger, o) if side is Side.X else (x, challenger)
        return replace(self, players=(*pair, *queue), opener=side)
