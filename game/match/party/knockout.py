"""Knockout: a bracket of matches, with byes where the numbers need them."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cached_property
from random import Random
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from game.engine import Side
from game.match.match import WinsNeeded
from game.match.party.bracket import Bracket, Pairing, draw, entrants, height, swap, walk

MAX_DEPTH = 3  # matches from the first to the final


class _Meeting(NamedTuple):
    """A match whose two players are known."""

    pairing: Pairing
    depth: int
    ids: tuple[str, str]


class Knockout(Struct, frozen=True, tag="knockout", dict=True):
    """What is worked out by walking the bracket is cached, since every view asks for it."""

    bracket: Bracket
    first_to: WinsNeeded  # in each match
    gone: tuple[str, ...] = ()  # they left, and the bracket keeps their place
    called: tuple[str, ...] = ()  # the two who are called up, or are playing

    @classmethod
    def of(cls, players: Sequence[str], first_to: int) -> Knockout:
        return cls(draw(players), first_to)

    @property
    def players(self) -> tuple[str, ...]:
        return tuple(id_ for id_ in entrants(self.bracket) if id_ not in self.gone)

    @property
    def is_sound(self) -> bool:
        """Whether play could have led to it, for one that comes from elsewhere."""
        if height(self.bracket) > MAX_DEPTH or len(set(self.everyone)) < len(self.everyone):
            return False
        known = [each.pairing for each in self._meetings()]
        played = (each for each, _depth in self._pairings() if any(each.score))
        return all(p in known and min(p.score) < self.first_to >= max(p.score) for p in played)

    @property
    def contenders(self) -> tuple[str, ...]:
        beaten = self._beaten
        return tuple(id_ for id_ in self.players if id_ not in beaten)

    @property
    def current(self) -> Pairing:
        return self._current.pairing

    @property
    def pair(self) -> tuple[str, str]:
        return self._current.ids

    @property
    def score(self) -> tuple[int, int]:
        return self.current.score

    @property
    def depth(self) -> int:
        """How far the current match is from the final."""
        return self._current.depth

    @property
    def everyone(self) -> tuple[str, ...]:
        """With those who have left, and whose place is kept."""
        return tuple(entrants(self.bracket))

    @cached_property
    def winner(self) -> str | None:
        return self.winner_of(self.bracket)

    @property
    def standings(self) -> tuple[tuple[str, int], ...]:
        """Each player with their wins: by how far they have got, and then by rounds won."""
        beaten, wins = self._beaten, self._wins
        ids = sorted(self.players, key=lambda id_: (beaten.get(id_, -1), -wins[id_]))
        return tuple((id_, wins[id_]) for id_ in ids)

    @property
    def places(self) -> tuple[int, ...]:
        """Of the standings. Going out decides a place for good: 2nd, 3rd or 5th, by the stage."""
        beaten = self._beaten
        return tuple(2 ** beaten[id_] + 1 if id_ in beaten else 1 for id_, _ in self.standings)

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

    def depth_of(self, pair: Sequence[str]) -> int:
        """How far from the final these two meet, or met."""
        meetings = (each for each in self._pairings() if set(pair) <= set(entrants(each[0])))
        return max((depth for _, depth in meetings), default=0)

    def wait_of(self, id_: str) -> tuple[int, list[str]]:
        """For a contender: how many matches come before theirs, and whom they may meet in it."""
        party, before = self, 0
        while id_ not in party.pair:
            won = replace(party.current, score=(party.first_to, 0))
            party, before = replace(party._with(party.current, won), called=()), before + 1
        rivals = [each for each in entrants(party.current) if each in self.contenders]
        return before, [each for each in rivals if each != id_]

    def opener(self, last: Side) -> Side:
        """Of the next round, if `last` opened the one before."""
        return last.other if any(self.score) else Side.X

    def call_up(self) -> Knockout:
        """The party once the next two are called, so that no arrival can part them."""
        return self if self.called == self.pair else replace(self, called=self.pair)

    def after(self, winner: Side) -> Knockout:
        """The party once this side has won a round."""
        x, o = self.score
        score = (x + 1, o) if winner is Side.X else (x, o + 1)
        return replace(self._with(self.current, replace(self.current, score=score)), called=())

    def join(self, id_: str) -> Knockout:
        """A latecomer fills a bye whose holder has not been called up.

        With no such place, or for one who has left this bracket, nothing changes.
        """
        settled, first_round = self._settled() | set(self.gone), height(self.bracket)
        places = [
            (each, depth)
            for each, depth in walk(self.bracket)
            if isinstance(each, str) and each not in settled and depth < first_round
        ]
        if id_ in self.gone or not places:
            return self
        rival, _ = min(reversed(places), key=lambda place: place[1])
        return self._with(rival, Pairing(rival, id_))

    def leave(self, id_: str) -> Knockout:
        """Their place is closed up, unless that would move a match that has begun."""
        first = next(each for each, _ in self._pairings() if id_ in (each.x, each.o))
        if self._settled().isdisjoint(entrants(first)):
            return self._with(first, first.o if first.x == id_ else first.x)
        return replace(self, gone=(*self.gone, id_))

    def rematch_order(self, players: Sequence[str], random: Random) -> list[str]:
        """A new draw."""
        return random.sample(players, len(players))

    @cached_property
    def _current(self) -> _Meeting:
        """A match that has begun is finished first. Then the earliest, and the longest rested."""
        return min(
            (each for each in self._meetings() if self.winner_of(each.pairing) is None),
            key=lambda each: (
                each.ids != self.called,
                not any(each.pairing.score),
                -each.depth,
                height(each.pairing),
            ),
        )

    def _settled(self) -> set[str]:
        """Those who have played, or have been called up."""
        return {*self._wins, *self.called}

    def _pairings(self) -> Iterator[tuple[Pairing, int]]:
        return ((each, depth) for each, depth in walk(self.bracket) if isinstance(each, Pairing))

    def _meetings(self) -> Iterator[_Meeting]:
        for pairing, depth in self._pairings():
            if (x := self.winner_of(pairing.x)) and (o := self.winner_of(pairing.o)):
                yield _Meeting(pairing, depth, (x, o))

    @cached_property
    def _wins(self) -> Counter[str]:
        """Rounds won, by everyone who has played one."""
        wins: Counter[str] = Counter()
        for pairing, _, ids in self._meetings():
            if any(pairing.score):
                wins.update(dict(zip(ids, pairing.score, strict=True)))
        return wins

    @cached_property
    def _beaten(self) -> dict[str, int]:
        """Those who are out, and how far from the final."""
        return {
            id_: depth
            for pairing, depth, ids in self._meetings()
            for id_ in ids
            if self.winner_of(pairing) not in (None, id_)
        }

    def _with(self, old: Bracket, new: Bracket) -> Knockout:
        return replace(self, bracket=swap(self.bracket, old, new))
