"""Dealt starts: the first four moves of a round in which marks leave, chosen for the players."""

from collections import Counter
from collections.abc import Callable, Iterable
from functools import cache
from itertools import permutations
from random import Random

from game.ai.catalogue import SYMMETRIES
from game.engine import Round, Verdict, evaluate
from game.engine.bitboard import CELLS

Deal = tuple[int, ...]  # the cells in the order played, whichever side starts

DEAL_PLIES = 4


@cache
def verdicts() -> dict[Deal, Verdict]:
    """Every deal, once for all its turns and reflections, and what it gives the starter."""
    deals = [each for each in permutations(CELLS, DEAL_PLIES) if each == min(images(each))]
    return {deal: evaluate(Round.of(moves=deal).position) for deal in deals}


def images(deal: Deal) -> list[Deal]:
    """The deal, turned and reflected in each of the eight ways."""
    return [tuple(image[cell] for cell in deal) for image in SYMMETRIES]


class Dealer:
    """Deals even starts. None comes again, even turned or reflected, until all have come."""

    def __init__(
        self,
        random: Random,
        recall: Callable[[], Iterable[Deal]] = tuple,
        remember: Callable[[Deal], object] = lambda deal: None,
    ) -> None:
        """`recall` and `remember` carry the count from one launch to the next."""
        self._random = random
        self._recall, self._remember = recall, remember
        self._times: Counter[Deal] | None = None

    def __call__(self) -> Deal:
        if self._times is None:
            self._times = Counter(self._recall())
        even = [deal for deal, verdict in verdicts().items() if verdict.plies is None]
        fewest = min(self._times[deal] for deal in even)
        deal = self._random.choice([deal for deal in even if self._times[deal] == fewest])
        self._times[deal] += 1
        self._remember(deal)
        return self._random.choice(images(deal))
