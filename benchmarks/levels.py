"""Plays each fixed level against the one below it, and simulated players against the adaptive."""

from collections import Counter
from collections.abc import Callable
from random import Random
from statistics import median

from game.ai.opponent import FIXED_LEVELS, Level, Opponent
from game.ai.rating import Ratings
from game.engine import Position, Rules, Side

Player = Callable[[Position], int]

ROUNDS = 1000
MOVE_CAP = 200  # Infinite has no limit of its own. A round that gets this far is won by nobody.
TARGET = 0.65
LADDER = list(zip(FIXED_LEVELS, [None, *FIXED_LEVELS], strict=False))  # None plays at random

CAREER, SETTLING = 500, 20  # rounds against the adaptive level, and the first that don't count
FAIR_SHARE = (0.4, 0.6)
SEEDS = range(10)
# A simulated player makes each move as one of these levels would, chosen at random.
SIMULATED = {
    "rookie": (Level.ROOKIE,),
    "casual": (Level.CASUAL,),
    "sharp": (Level.SHARP,),
    "halfway": (Level.SHARP, Level.EXPERT),
    "expert": (Level.EXPERT,),
}


def player(level: Level | None, random: Random) -> Player:
    if level is None:
        return lambda position: random.choice(position.legal_moves)
    return Opponent(level, random).choose


def winner(x: Player, o: Player, number: int) -> Side | None:
    """Plays an Infinite round. X starts those with an even number."""
    position = Position(Rules.INFINITE, Side.O if number % 2 else Side.X)
    for _ in range(MOVE_CAP):
        position = position.play((x if position.to_move is Side.X else o)(position))
        if position.is_over:
            break
    return position.winner


def duel(
    x: Level | None, o: Level | None, seed: int = 0, rounds: int = ROUNDS
) -> Counter[Side | None]:
    """The winners of seeded rounds between two fixed levels."""
    random = Random(seed)
    players = player(x, random), player(o, random)
    return Counter(winner(*players, number) for number in range(rounds))


def career(levels: tuple[Level, ...], seed: int = 0) -> tuple[float, float]:
    """A newcomer plays the adaptive level. Returns their share of wins, and their median rating."""
    random, ratings, wins = Random(seed), Ratings(), []

    def simulated(position: Position) -> int:
        return Opponent(random.choice(levels), random).choose(position)

    for number in range(CAREER):
        side = winner(simulated, Opponent(Level.ADAPTIVE, random, ratings.now).choose, number)
        wins.append(side is Side.X)
        if side:
            ratings = ratings.after(won=side is Side.X)
    return sum(wins[SETTLING:]) / (CAREER - SETTLING), median(ratings.past[SETTLING:])


def main() -> None:
    print(f"Rounds won of {ROUNDS:,}, with alternating starts; the target is {TARGET:.0%}")
    for stronger, weaker in LADDER:
        winners = duel(stronger, weaker)
        print(
            f"  {stronger.value:8}{winners[Side.X] / ROUNDS:6.1%}"
            f"   {weaker.value if weaker else 'random':8}{winners[Side.O] / ROUNDS:6.1%}"
            f"   unfinished after {MOVE_CAP} moves {winners[None] / ROUNDS:5.1%}"
        )
    print(
        f"Rounds {SETTLING + 1} to {CAREER} won against the adaptive level, least and most of"
        f" {len(SEEDS)} seeds; the target is {FAIR_SHARE[0]:.0%} to {FAIR_SHARE[1]:.0%}"
    )
    for name, levels in SIMULATED.items():
        shares, ratings = zip(*(career(levels, seed) for seed in SEEDS), strict=True)
        print(f"  {name:8}{min(shares):6.1%} to {max(shares):5.1%}   rating {median(ratings):.0f}")


if __name__ == "__main__":
    main()
