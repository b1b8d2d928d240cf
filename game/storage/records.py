"""What the history adds up to: matches, players, rivalries, streaks and trends."""

from array import array
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import NamedTuple

from game.engine import Side
from game.match.match import ModeName
from game.storage.rivalries import Ledger
from game.storage.stored_match import StoredMatch, continues
from game.storage.stored_round import Player, StoredRound

TREND_POINTS = 30


class Records(NamedTuple):
    rounds: Sequence[StoredRound]  # oldest first
    matches: Sequence[StoredMatch]  # in the order in which they began
    ledger: Ledger
    streak: int
    best_streak: int
    best_move_share: float | None
    slip_rate: float | None  # the share of Memory's picks that were wrong
    best_move_trend: list[float]
    slip_trend: list[float]


def add_up(history: Iterable[StoredRound]) -> Records:
    rounds: list[StoredRound] = []
    matches: list[StoredMatch] = []
    by_id: dict[str, StoredMatch] = {}
    ledger, best_moves, slips = Ledger(), _Share(), _Share()
    results: Counter[tuple[tuple[Player, Player], Side | None]] = Counter()
    streak = best_streak = 0
    for stored in history:
        match = by_id.get(stored.match_id)
        if not stored.match_id and matches and continues(matches[-1], stored):
            match = matches[-1]
        if match is None:
            matches.append(match := StoredMatch([]))
            if stored.match_id:
                by_id[stored.match_id] = match
        rounds.append(stored)
        match.add(stored)
        if not stored.assisted:
            best_moves.add(stored.best_moves, out_of=stored.moves_made)
            slips.add(stored.slips, out_of=stored.slips + stored.picks)
        if stored.mode is ModeName.RETRY:
            continue
        results[stored.players, stored.winner] += 1
        if match.decider is stored:
            ledger.add_match(stored)
        if stored.side is None:
            continue
        if stored.winner is not stored.side:
            streak = 0
        elif not stored.assisted:
            streak += 1
            best_streak = max(best_streak, streak)
    for (players, winner), count in results.items():
        ledger.add_rounds(players, winner, count)
    return Records(
        rounds,
        matches,
        ledger,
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
