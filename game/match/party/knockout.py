"""Knockout: a bracket of matches, with byes where the numbers need them."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import reduce
from random import Random
from typing import NamedTuple

from game.engine import Side
from game.match.events import Standing, places_by
from game.match.names import MIN_PLAYERS, check_newcomer, name_key
from game.match.party.bracket import Bracket, Pairing, draw, entrants, height, swap, walk

STAGES = ("Final", "Semi-final", "Quarter-final")


class _Meeting(NamedTuple):
    """A match whose two players are known."""

    pairing: Pairing
    depth: int
    names: tuple[str, str]


@dataclass(frozen=True)
class Knockout:
    bracket: Bracket
    first_to: int  # in each match
    gone: tuple[str, ...] = ()  # they left after playing, so the bracket keeps their results

    @classmethod
    def of(cls, players: Sequence[str], first_to: int) -> Knockout:
        return cls(draw(players), first_to)

    @property
    def players(self) -> tuple[str, ...]:
        return tuple(name for name in entrants(self.bracket) if name not in self.gone)

    @property
    def contenders(self) -> tuple[str, ...]:
        beaten = self._beaten()
        return tuple(name for name in self.players if name not in beaten)

    @property
    def current(self) -> Pairing:
        return self._current.pairing

    @property
    def pair(self) -> tuple[str, str]:
        return self._current.names

    @property
    def score(self) -> tuple[int, int]:
        return self.current.score

    @property
    def stage(self) -> str:
        return STAGES[self._current.depth]

    @property
    def winner(self) -> str | None:
        return self.winner_of(self.bracket)

    @property
    def standings(self) -> tuple[Standing, ...]:
        """By how far each has got, and then by rounds won."""
        beaten, wins = self._beaten(), self._wins()
        names = sorted(self.players, key=lambda name: (beaten.get(name, -1), -wins[name]))
        return tuple(Standing(name, wins[name]) for name in names)

    @property
    def places(self) -> tuple[int, ...]:
        """Of the standings. Those who went out at the same stage share one."""
        beaten = self._beaten()
        return places_by([beaten.get(name, -1) for name, _ in self.standings])

    def winner_of(self, bracket: Bracket) -> str | None:
        """Whoever meets a player who has left goes through without playing."""
        if isinstance(bracket, str):
            return bracket
        x, o = self.winner_of(bracket.x), self.winner_of(bracket.o)
        if x is None or o is None:
            return None
        if self.first_to in bracket.score:
            return x if bracket.score[0] == self.first_to else o
        return x if o in self.gone else o if x in self.gone else None

    def after(self, winner: Side) -> Knockout:
        """The party once this side has won a round."""
        x, o = self.score
        score = (x + 1, o) if winner is Side.X else (x, o + 1)
        return self._with(self.current, replace(self.current, score=score))

    def join(self, name: str) -> Knockout:
        """A latecomer meets someone who has not played yet: first of all one who had a bye."""
        check_newcomer(name, self.players)
        if name_key(name) in map(name_key, self.gone):
            raise ValueError(f"{name} has played in this bracket already.")
        played = self._wins()
        places = [
            (each, depth)
            for each, depth in walk(self.bracket)
            if isinstance(each, str) and each not in played and depth < len(STAGES)
        ]
        if not places:
            raise ValueError("The bracket has no place left. Join for the next one.")
        rival, _ = min(reversed(places), key=lambda place: place[1])
        return self._with(rival, Pairing(rival, name))

    def leave(self, name: str) -> Knockout:
        if len(set(self.contenders) - {name}) < MIN_PLAYERS:
            raise ValueError("The final needs both of its players.")
        if name in self._wins():
            return replace(self, gone=(*self.gone, name))
        first = next(each for each, _ in self._pairings() if name in (each.x, each.o))
        return self._with(first, first.o if first.x == name else first.x)

    @property
    def everyone(self) -> tuple[str, ...]:
        """With those who have left, and whose results are kept."""
        return tuple(entrants(self.bracket))

    def renamed(self, names: Mapping[str, str]) -> Knockout:
        bracket = reduce(lambda tree, old: swap(tree, old, names[old]), names, self.bracket)
        return replace(self, bracket=bracket, gone=tuple(names[name] for name in self.gone))

    def again(self, random: Random) -> Knockout:
        """A new party, with a new draw."""
        return Knockout.of(random.sample(self.players, len(self.players)), self.first_to)

    @property
    def _current(self) -> _Meeting:
        """A match that has begun is finished first. Then the earliest, and the longest rested."""
        return min(
            (each for each in self._meetings() if self.winner_of(each.pairing) is None),
            key=lambda each: (not any(each.pairing.score), -each.depth, height(each.pairing)),
        )

    def _pairings(self) -> Iterator[tuple[Pairing, int]]:
        return ((each, depth) for each, depth in walk(self.bracket) if isinstance(each, Pairing))

    def _meetings(self) -> Iterator[_Meeting]:
        for pairing, depth in self._pairings():
            if (x := self.winner_of(pairing.x)) and (o := self.winner_of(pairing.o)):
                yield _Meeting(pairing, depth, (x, o))

    def _wins(self) -> Counter[str]:
        """Rounds won, by everyone who has played one."""
        wins: Counter[str] = Counter()
        for pairing, _, names in self._meetings():
            if any(pairing.score):
                wins.update(dict(zip(names, pairing.score, strict=True)))
        return wins

    def _beaten(self) -> dict[str, int]:
        """Those who are out, and how far from the final."""
        return {
            name: depth
            for pairing, depth, names in self._meetings()
            for name in names
            if self.winner_of(pairing) not in (None, name)
        }

    def _with(self, old: Bracket, new: Bracket) -> Knockout:
        return replace(self, bracket=swap(self.bracket, old, new))
