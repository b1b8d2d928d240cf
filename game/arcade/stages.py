"""The arcade's ladder: who is met at each stage, on what terms, and from which deals."""

from functools import cache
from random import Random
from typing import NamedTuple

import numpy as np

from game.ai.catalogue import catalogue
from game.ai.deals import DEAL_PLIES, Deal, images
from game.ai.opponent import Level, Opponent, best_moves
from game.arcade import characters
from game.engine import Outcome, Position, Round, Rules, evaluate, evaluate_moves
from game.match.faces import Character
from game.match.terms import USUAL_SLIP_LIMIT

_LONG_DEAL_PLIES = 6  # four moves give only 15 deep wins, which could be learned by heart
_FIRST_WITH_SLIP_LIMIT = 6
_FIRST_LATE = 7


class Stage(NamedTuple):
    number: int
    character: Character
    rules: Rules
    level: Level
    turn_seconds: int
    depths: tuple[int, ...]  # its deals are won in this many of the player's moves

    @property
    def slip_limit(self) -> int | None:
        is_limited = self.rules.must_pick and self.number >= _FIRST_WITH_SLIP_LIMIT
        return USUAL_SLIP_LIMIT if is_limited else None

    @property
    def is_late(self) -> bool:
        """A late stage has a longer deal, and an opponent that defends as long as it can."""
        return self.number >= _FIRST_LATE

    @property
    def earns_life(self) -> bool:
        """Whether winning it adds a life."""
        return self.number == _FIRST_LATE

    def deals(self) -> list[Deal]:
        """Each once for all its turns and reflections."""
        plies = _LONG_DEAL_PLIES if self.is_late else DEAL_PLIES
        return [deal for depth in self.depths for deal in _won_deals(plies, depth)]

    def draw_deal(self, random: Random, last: Deal) -> Deal:
        """Never the last one, however it is turned.

        Most deep wins run into the same few lines, so each line has one chance, not each deal.
        """
        by_line: dict[Deal, list[Deal]] = {}
        for deal in self.deals():
            by_line.setdefault(_winning_line(deal), []).append(deal)
        seen = images(last)
        fresh = ([deal for deal in deals if deal not in seen] for deals in by_line.values())
        return random.choice(images(random.choice(random.choice(list(filter(None, fresh))))))


STAGES = (
    Stage(1, characters.PIP, Rules.INFINITE, Level.ROOKIE, 20, (3,)),
    Stage(2, characters.GUPPY, Rules.MEMORY, Level.ROOKIE, 18, (3,)),
    Stage(3, characters.RIVET, Rules.INFINITE, Level.CASUAL, 16, (3, 4)),
    Stage(4, characters.JINX, Rules.MEMORY, Level.CASUAL, 14, (3, 4)),
    Stage(5, characters.TORO, Rules.INFINITE, Level.SHARP, 12, (4,)),
    Stage(6, characters.WISP, Rules.MEMORY, Level.SHARP, 11, (4, 5)),
    Stage(7, characters.SAGE, Rules.INFINITE, Level.EXPERT, 10, (5, 6)),
    Stage(8, characters.TUSK, Rules.MEMORY, Level.EXPERT, 10, (5, 6)),
    Stage(9, characters.MARROW, Rules.INFINITE, Level.PERFECT, 10, (5, 6, 7)),
    Stage(10, characters.AEON, Rules.MEMORY, Level.PERFECT, 10, (5, 6, 7)),
)


@cache
def _won_deals(plies: int, depth: int) -> list[Deal]:
    """The starts that the opener wins in `depth` more moves, each once for all its images."""
    known = catalogue()
    is_win = (known.replies >= 0) & (known.replies % 2 == 0)
    fastest = np.where(is_win, known.replies, 99).min(axis=1) // 2 + 1
    hands = (map(str, divmod(key, 1000)) for key in known.keys[fastest == depth].tolist())
    return [
        tuple(int(cell) for pair in zip(mover, other, strict=True) for cell in pair)
        for mover, other in hands
        if len(mover) == len(other) == plies // 2
    ]


@cache
def _winning_line(deal: Deal) -> Deal:
    """The opener's moves against a longest defence, the same for all the line's images."""
    return min(images(_best_play(Round.of(moves=deal).position)[::2]))


@cache
def _best_play(position: Position) -> tuple[int, ...]:
    if position.is_over:
        return ()
    cell = best_moves(position)[0]
    return cell, *_best_play(position.play(cell))


class VariedOpponent:
    """Plays at a stage's level, but does not always put up the same defence when it is lost."""

    def __init__(self, stage: Stage, random: Random) -> None:
        self._stage = stage
        self._random = random

    def choose(self, position: Position) -> int:
        cell = Opponent(self._stage.level, self._random).choose(position)
        if evaluate(position).outcome is not Outcome.LOSS:
            return cell
        lasts = {each: verdict.plies or 0 for each, verdict in evaluate_moves(position).items()}
        # Even Expert is blind to a deep loss, and would let it shrink to a shallow one.
        most = max(lasts.values()) if self._stage.is_late else lasts[cell]
        least = min(most, max(most - 2, 4))  # one move less, but never a gift of the very next
        return self._random.choice([each for each in lasts if least <= lasts[each] <= most])
