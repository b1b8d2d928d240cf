"""What the history adds up to: results, streaks and trends."""

from array import array
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import NamedTuple

from game.ai.opponent import Level
from game.engine import Rules
from game.match.match import ModeName
from game.storage.stored_round import StoredRound

TREND_POINTS = 30


class Tally(NamedTuple):
    """In local play the wins are X's and the losses O's. Assisted rounds count in both ways."""

    mode: ModeName
    rules: Rules
    level: Level | None
    wins: int
    losses: int
    ties: int
    assisted: int


class Records(NamedTuple):
    rounds: Sequence[StoredRound]  # oldest first
    tallies: list[Tally]
    streak: int
    best_streak: int
    best_move_share: float | None
    slip_rate: float | None  # the share of Memory's picks that were wrong
    best_move_trend: list[float]
    slip_trend: list[float]


def add_up(history: Iterable[StoredRound]) -> Records:
    rounds: list[StoredRound] = []
    best_moves, slips = _Share(), _Share()
    results: dict[tuple[ModeName, Rules, Level | None], Counter[str]] = defaultdict(Counter)
    streak = best_streak = 0
    for stored in history:
        rounds.append(stored)
        results[stored.mode, stored.rules, stored.level][stored.result] += 1
        if stored.assisted:
            results[stored.mode, stored.rules, stored.level]["assisted"] += 1
        else:
            best_moves.add(stored.best_moves, out_of=stored.moves_made)
            slips.add(stored.slips, out_of=stored.slips + stored.picks)
        if stored.side is None or stored.mode is ModeName.RETRY:
            continue
        if stored.winner is not stored.side:
            streak = 0
        elif not stored.assisted:
            streak += 1
            best_streak = max(best_streak, streak)
    order = [*ModeName, *Rules, None, *Level]
    tallies = [
        Tally(*key, *(results[key][column] for column in ("win", "loss", "tie", "assisted")))
        for key in sorted(results, key=lambda key: [order.index(part) for part in key])
    ]
    return Records(
        rounds,
        tallies,
        streak,
        best_streak,
        best_moves.overall(),
        slips.overall(),
        best_moves.trend(),
        slips.trend(),
    )


class _Share:
    """Running totals of a part and its whole, from which any stretch's share follows at once."""

    def __init__(self) -> None:
        self._parts = array("q", [0])
        self._wholes = array("q", [0])

    def add(self, part: int, out_of: int) -> None:
        if out_of:
            self._parts.append(self._parts[-1] + min(part, out_of))
            self._wholes.append(self._wholes[-1] + out_of)

    def overall(self) -> float | None:
        return self._between(0, -1) if self._wholes[-1] else None

    def trend(self) -> list[float]:
        rounds = len(self._wholes) - 1
        edges = sorted({rounds * point // TREND_POINTS for point in range(TREND_POINTS + 1)})
        return [self._between(start, end) for start, end in pairwise(edges)]

    def _between(self, start: int, end: int) -> float:
        return (self._parts[end] - self._parts[start]) / (self._wholes[end] - self._wholes[start])
