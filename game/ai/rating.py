"""A player's rating, which the adaptive level plays at. It is on Elo's scale."""

from dataclasses import dataclass

from game.engine import Rules

RATED_RULES = (Rules.INFINITE, Rules.MEMORY)
LOWEST, START, HIGHEST = 650, 900, 2400

_FIRST_STEP, _LEAST_STEP = 160, 20
_ROUNDS_TO_HALVE = 4


@dataclass(frozen=True)
class Ratings:
    past: tuple[int, ...] = (START,)  # the latest few, oldest first
    rounds: int = 0  # how many have been rated in all

    @property
    def now(self) -> int:
        return self.past[-1]

    def after(self, won: bool) -> "Ratings":
        """The opponent was the player's equal, so a win is worth as much as a loss costs.

        The first steps are long, to find a newcomer's strength in a few rounds.
        """
        step = max(_LEAST_STEP, _FIRST_STEP * _ROUNDS_TO_HALVE // (_ROUNDS_TO_HALVE + self.rounds))
        rating = self.now + (step if won else -step)
        return Ratings((*self.past, min(HIGHEST, max(LOWEST, rating))), self.rounds + 1)
