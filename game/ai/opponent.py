"""The computer's levels, which err as people do: by not looking far enough, or at all."""

from bisect import bisect_left
from enum import Enum
from random import Random
from typing import NamedTuple

from game.ai.rating import HIGHEST, LOWEST, START
from game.engine import Position, Verdict, evaluate_moves


class Level(Enum):
    ROOKIE = "rookie"
    CASUAL = "casual"
    SHARP = "sharp"
    EXPERT = "expert"
    PERFECT = "perfect"
    ADAPTIVE = "adaptive"  # as strong as the player's rating


FIXED_LEVELS = tuple(level for level in Level if level is not Level.ADAPTIVE)
LEVEL_RATINGS = {Level.ROOKIE: 800, Level.CASUAL: 950, Level.SHARP: 1200, Level.EXPERT: 1800}


class Sight(NamedTuple):
    horizon: int  # results further than this many plies away look like draws
    lapse: float  # the chance, on each move, of seeing only its own immediate win


_SIGHT = {
    Level.ROOKIE: Sight(horizon=2, lapse=0.45),
    Level.CASUAL: Sight(horizon=2, lapse=0.05),
    Level.SHARP: Sight(horizon=4, lapse=0.02),
    Level.EXPERT: Sight(horizon=8, lapse=0.0),
}
# The adaptive level's sight at some ratings. Each gap is about the Elo difference between the two.
_SIGHT_BY_RATING = {LEVEL_RATINGS[level]: sight for level, sight in _SIGHT.items()} | {
    LOWEST: Sight(horizon=2, lapse=1.0),
    1450: Sight(horizon=6, lapse=0.01),
    1900: Sight(horizon=10, lapse=0.0),
    2300: Sight(horizon=12, lapse=0.0),
    HIGHEST: Sight(horizon=14, lapse=0.0),
}


class Opponent:
    def __init__(self, level: Level, random: Random, rating: int = START) -> None:
        """Only the adaptive level heeds the `rating`. Change it between rounds, never in one."""
        self.level = level
        self.rating = rating
        self._random = random

    def choose(self, position: Position) -> int:
        """A legal move in a position that is not over."""
        if self.level is Level.PERFECT:
            return self._random.choice(trickiest_moves(position))
        sight = self._sight_at_rating() if self.level is Level.ADAPTIVE else _SIGHT[self.level]
        horizon = 1 if self._random.random() < sight.lapse else sight.horizon
        seen = {
            cell: verdict if (verdict.plies or 0) <= horizon else Verdict.ending_in(None)
            for cell, verdict in evaluate_moves(position).items()
        }
        return self._random.choice(_best(seen))

    def _sight_at_rating(self) -> Sight:
        """One of the two sights around the rating, and the nearer one more often."""
        ratings = sorted(_SIGHT_BY_RATING)
        above = bisect_left(ratings, self.rating, 1, len(ratings) - 1)
        low, high = ratings[above - 1], ratings[above]
        return _SIGHT_BY_RATING[high if self._random.uniform(low, high) < self.rating else low]


def best_moves(position: Position) -> list[int]:
    """The moves that win fastest, else draw, else lose slowest."""
    return _best(evaluate_moves(position))


def trickiest_moves(position: Position) -> list[int]:
    """Of the best moves, those that leave the opponent most ways to go wrong."""
    traps = {cell: _ways_to_go_wrong(position.play(cell)) for cell in best_moves(position)}
    most = max(traps.values())
    return [cell for cell, count in traps.items() if count == most]


def _best(verdicts: dict[int, Verdict]) -> list[int]:
    top = max(verdict.rank for verdict in verdicts.values())
    return [cell for cell, verdict in verdicts.items() if verdict.rank == top]


def _ways_to_go_wrong(position: Position) -> tuple[int, int]:
    """How many moves give away the result, and how many fall short of the best in any way."""
    ranks = [verdict.rank for verdict in evaluate_moves(position).values()]
    top = max(ranks, default=(0, 0))
    return sum(rank[0] < top[0] for rank in ranks), sum(rank < top for rank in ranks)
