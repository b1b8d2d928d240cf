"""Those who wait guess the winner. Guesses are counted apart from wins."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection

from msgspec import Struct
from msgspec.structs import replace

from game.engine import Side
from game.match.match import Count

MOVES_TO_GUESS = 4  # guessing closes when each side has made two moves of its own


class Guesses(Struct, frozen=True, omit_defaults=True):
    """All by the guesser's id."""

    open: dict[str, str] = {}  # whom each backs in the round that is being played, or comes next
    last: dict[str, Side] = {}  # the side that each backed in the round that was won last
    made: dict[str, Count] = {}
    right: dict[str, Count] = {}

    @property
    def best(self) -> list[str]:
        """One of those with the most right guesses, if anyone has one."""
        return [id_ for id_, _right in Counter(self.right).most_common(1)]

    def backing(self, guesser: str, backed: str) -> Guesses:
        return replace(self, open=self.open | {guesser: backed})

    def among(self, here: Collection[str], pair: Collection[str]) -> Guesses:
        """Without those who have left, and the open guesses that a new pair has made void."""
        waiting = set(here) - set(pair)
        return Guesses(
            {id_: on for id_, on in self.open.items() if id_ in waiting and on in pair},
            {id_: side for id_, side in self.last.items() if id_ in here},
            {id_: count for id_, count in self.made.items() if id_ in here},
            {id_: count for id_, count in self.right.items() if id_ in here},
        )

    def after(self, pair: tuple[str, str], winner: Side) -> Guesses:
        last = {id_: Side.X if on == pair[0] else Side.O for id_, on in self.open.items()}
        right = Counter(self.right) + Counter(id_ for id_ in last if last[id_] is winner)
        return Guesses({}, last, dict(Counter(self.made) + Counter(last.keys())), dict(right))
