"""Puzzles drawn from the solver: positions in which exactly one move wins, or avoids losing."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date
from enum import Enum
from functools import lru_cache
from random import Random
from typing import NamedTuple

import numpy as np

from game.ai.catalogue import SYMMETRIES, catalogue, key_of
from game.ai.opponent import best_moves
from game.engine import Round, evaluate
from game.engine.solver import UNDECIDED
from game.i18n import _, ngettext


class Goal(Enum):
    WIN = "win"
    HOLD = "hold"


class Tier(NamedTuple):
    """Puzzles of a kind. Their depth is the moves to the win, or to the slowest loss avoided."""

    goal: Goal
    shallowest: int
    deepest: int


# The tier for each length of streak. After the last, the streak goes round the last four.
LADDER = (
    Tier(Goal.WIN, 1, 1),
    Tier(Goal.HOLD, 1, 1),
    Tier(Goal.WIN, 2, 2),
    Tier(Goal.WIN, 2, 2),
    Tier(Goal.HOLD, 2, 3),
    Tier(Goal.WIN, 3, 3),
    Tier(Goal.WIN, 3, 3),
    Tier(Goal.HOLD, 2, 3),
    Tier(Goal.WIN, 4, 4),
    Tier(Goal.WIN, 4, 4),
    Tier(Goal.HOLD, 4, 9),
    Tier(Goal.WIN, 5, 5),
    Tier(Goal.WIN, 6, 6),
    Tier(Goal.WIN, 7, 9),
)
DAILY_TIER = Tier(Goal.WIN, 3, 5)

_LOOP = 4
_DAILY_STRIDE = 389  # shares no factor with the size of the tier, so the days visit all of it


@dataclass(frozen=True)
class Puzzle:
    round: Round  # Infinite, with X to move
    goal: Goal
    moves: int  # how many the player has: the N of "win in N", or 1 to hold
    solution: int  # the one first move

    @property
    def title(self) -> str:
        if self.goal is Goal.HOLD:
            return _("Stop the win")
        return ngettext("Win in {count}", "Win in {count}", self.moves)

    @property
    def key(self) -> int:
        """The same for every turn and reflection of the puzzle."""
        return key_of(self.round.position)


def draw_puzzle(streak: int, seen: Iterable[int], random: Random) -> Puzzle:
    """One of the least seen in the streak's tier. `seen` is past keys, or a `Counter` of them."""
    times = Counter(seen)
    keys = keys_in(tier_for(streak))
    fewest = min(times[key] for key in keys)
    key = random.choice([key for key in keys if times[key] == fewest])
    return puzzle_at(key, random.randrange(len(SYMMETRIES)))


@lru_cache(maxsize=1)
def daily_puzzle(day: date) -> Puzzle:
    """Chosen by arithmetic alone, since a library may change its random numbers."""
    keys, number = keys_in(DAILY_TIER), day.toordinal()
    return puzzle_at(keys[number * _DAILY_STRIDE % len(keys)], number % len(SYMMETRIES))


def tier_for(streak: int) -> Tier:
    beyond = streak - len(LADDER)
    return LADDER[streak if beyond < 0 else beyond % _LOOP - _LOOP]


def keys_in(tier: Tier) -> list[int]:
    """The keys of the tier's puzzles, ascending."""
    positions = catalogue()
    replies = positions.replies
    wins = (replies >= 0) & (replies % 2 == 0)
    if tier.goal is Goal.WIN:
        fits = wins.sum(axis=1) == 1
        depth = np.where(wins, replies, 0).max(axis=1) // 2 + 1
    else:
        fits = ~wins.any(axis=1) & ((replies == UNDECIDED).sum(axis=1) == 1)
        depth = (replies.max(axis=1) + 1) // 2
    chosen = positions.keys[fits & (depth >= tier.shallowest) & (depth <= tier.deepest)]
    return list(map(int, chosen))


def puzzle_at(key: int, symmetry: int = 0) -> Puzzle:
    round_ = catalogue().round_to(key, symmetry)
    (solution,) = best_moves(round_.position)
    moves = evaluate(round_.position).own_moves
    return Puzzle(round_, Goal.WIN if moves else Goal.HOLD, moves or 1, solution)
