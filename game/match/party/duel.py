"""A match for two, which stays one whoever else arrives."""

from __future__ import annotations

from collections.abc import Sequence
from random import Random

from msgspec import Struct
from msgspec.structs import replace

from game.engine import Side
from game.match.match import Count, WinsNeeded


class Duel(Struct, frozen=True, tag="duel"):
    players: tuple[str, str]  # X and O
    first_to: WinsNeeded | None
    first_opener: Side = Side.X
    score: tuple[Count, Count] = (0, 0)
    ahead: Side = Side.X  # when they are level, whoever got there first
    is_finished: bool = False  # it was ended short of its length

    @property
    def pair(self) -> tuple[str, str]:
        return self.players

    @property
    def everyone(self) -> tuple[str, str]:
        return self.players

    @property
    def winner(self) -> str | None:
        return self.standings[0][0] if self.is_finished or self.first_to in self.score else None

    @property
    def standings(self) -> tuple[tuple[str, int], ...]:
        rows = tuple(zip(self.players, self.score, strict=True))
        return rows if self.ahead is Side.X else rows[::-1]

    @property
    def places(self) -> tuple[int, ...]:
        return 1, 2

    def opener(self, last: Side) -> Side:
        return last.other if any(self.score) else self.first_opener

    def call_up(self) -> Duel:
        return self

    def after(self, winner: Side) -> Duel:
        x, o = self.score[0] + (winner is Side.X), self.score[1] + (winner is Side.O)
        ahead = self.ahead if x == o else Side.X if x > o else Side.O
        return replace(self, score=(x, o), ahead=ahead)

    def join(self, id_: str) -> Duel:
        return self

    def leave(self, id_: str) -> Duel:
        """Leaving loses the match."""
        return replace(self.finish(), ahead=Side.O if id_ == self.players[0] else Side.X)

    def finish(self) -> Duel:
        return replace(self, is_finished=True)

    def rematch_order(self, players: Sequence[str], random: Random) -> list[str]:
        """In a party, those who have only watched begin."""
        is_party = len(players) > len(self.players)
        return sorted(players, key=lambda id_: is_party and id_ in self.players)
