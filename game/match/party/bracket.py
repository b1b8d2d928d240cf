"""A knockout's bracket: a tree of matches with a player at each leaf."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from msgspec import Struct
from msgspec.structs import replace

from game.match.match import Count


class Pairing(Struct, frozen=True):
    """A match. Each side is a player, or the earlier match whose winner it waits for."""

    x: str | Pairing
    o: str | Pairing
    score: tuple[Count, Count] = (0, 0)


Bracket = str | Pairing


def draw(players: Sequence[str]) -> Bracket:
    """The first two meet first, and any byes go to those listed last."""
    places = 1 << (len(players) - 1).bit_length() - 1  # in the second round
    matches, waiting = len(players) - places, iter(players)
    spread = sorted(range(places), key=lambda place: place % 2)[:matches]  # over both halves
    first = {place: Pairing(next(waiting), next(waiting)) for place in sorted(spread)}
    level: list[Bracket] = [first.get(place) or next(waiting) for place in range(places)]
    while len(level) > 1:
        level = [Pairing(x, o) for x, o in zip(level[::2], level[1::2], strict=True)]
    return level[0]


def walk(bracket: Bracket, depth: int = 0) -> Iterator[tuple[Bracket, int]]:
    """Each match and player, from the top of the page down, with its distance from the final."""
    yield bracket, depth
    if isinstance(bracket, Pairing):
        yield from walk(bracket.x, depth + 1)
        yield from walk(bracket.o, depth + 1)


def entrants(bracket: Bracket) -> list[str]:
    return [each for each, _ in walk(bracket) if isinstance(each, str)]


def height(bracket: Bracket) -> int:
    return max(depth for _, depth in walk(bracket))


def swap(bracket: Bracket, old: Bracket, new: Bracket) -> Bracket:
    if bracket == old:
        return new
    if isinstance(bracket, str):
        return bracket
    return replace(bracket, x=swap(bracket.x, old, new), o=swap(bracket.o, old, new))
