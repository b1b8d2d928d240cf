"""Those who wait guess the winner. Guesses are counted apart from wins."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection

from msgspec import Struct
from msgspec.structs import replace

MOVES_TO_GUESS = 4  # guessing closes when each side has made two moves of its own


class Guesses(Struct, frozen=True):
    """All by the guesser's id."""

    open: dict[str, str] = {}  # whom each backs in the round that is being played, or comes next
    last: dict[str, str] = {}  # the same, for the round that was won last
    made: dict[str, int] = {}
    right: dict[str, int] = {}

    def backing(self, guesser: str, backed: str) -> Guesses:
        return replace(self, open=self.open | {guesser: backed})

    def among(self, guessers: Collection[str], pair: Collection[str]) -> Guesses:
        """Without the open guesses that a change of players has made void."""
        kept = {who: on for who, on in self.open.items() if who in guessers and on in pair}
        return replace(self, open={who: on for who, on in kept.items() if who not in pair})

    def after(self, winner: str) -> Guesses:
        right = Counter(who for who, backed in self.open.items() if backed == winner)
        made = Counter(self.made) + Counter(self.open.keys())
        return Guesses({}, self.open, dict(made), dict(Counter(self.right) + right))
