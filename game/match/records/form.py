"""How well the rounds were played: the winning streak, best moves and slips."""

from array import array
from bisect import bisect_right
from collections.abc import Sequence
from itertools import pairwise

from game.match.match import ModeName
from game.match.records.stored_round import StoredRound

TREND_POINTS = 30


class Share:
    """Running totals of a part and its whole, from which any stretch's share follows at once."""

    def __init__(self) -> None:
        self._rounds = array("i", [0])  # how many rounds had been played at each total
        self._parts = array("q", [0])
        self._wholes = array("q", [0])

    @property
    def overall(self) -> float | None:
        return self._between(0, -1) if self._wholes[-1] else None

    @property
    def trend(self) -> list[float]:
        rounds = len(self._wholes) - 1
        edges = sorted({rounds * point // TREND_POINTS for point in range(TREND_POINTS + 1)})
        return [self._between(start, end) for start, end in pairwise(edges)]

    def add(self, rounds: int, part: int, out_of: int) -> None:
        if out_of:
            self._rounds.append(rounds)
            self._parts.append(self._parts[-1] + min(part, out_of))
            self._wholes.append(self._wholes[-1] + out_of)

    def keep(self, rounds: int) -> None:
        """Forgets all but the first `rounds`."""
        end = bisect_right(self._rounds, rounds)
        del self._rounds[end:], self._parts[end:], self._wholes[end:]

    def _between(self, start: int, end: int) -> float:
        return (self._parts[end] - self._parts[start]) / (self._wholes[end] - self._wholes[start])


class Form:
    def __init__(self) -> None:
        self.best_moves = Share()
        self.slips = Share()  # of Memory's picks
        self._streaks = array("i", [0])  # at the start, and after each round
        self._best_streaks = array("i", [0])

    @property
    def streak(self) -> int:
        return self._streaks[-1]

    @property
    def best_streak(self) -> int:
        return self._best_streaks[-1]

    def recount(self, rounds: Sequence[StoredRound], start: int) -> None:
        """The rounds from index `start` on are new, or have changed."""
        if start + 1 < len(self._streaks):
            del self._streaks[start + 1 :], self._best_streaks[start + 1 :]
            self.best_moves.keep(start)
            self.slips.keep(start)
        for number, stored in enumerate(rounds[start:], start + 1):
            self._streaks.append(self._streak_after(stored))
            self._best_streaks.append(max(self._best_streaks[-1], self._streaks[-1]))
            if not stored.assisted:
                self.best_moves.add(number, stored.best_moves, out_of=stored.moves_made)
                self.slips.add(number, stored.slips, out_of=stored.slips + stored.picks)

    def _streak_after(self, stored: StoredRound) -> int:
        if stored.side is None or stored.mode is ModeName.RETRY:
            return self.streak
        return self.streak + (not stored.assisted) if stored.winner is stored.side else 0
