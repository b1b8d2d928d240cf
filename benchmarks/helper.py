"""Plays uneven pairs of levels, with and without the helper for the weaker."""

from random import Random

from benchmarks.levels import duel, winner
from game.ai.helper import FIRST_SIGHT, next_sight, stop
from game.ai.opponent import Level, Opponent
from game.engine import Position, Side

ROUNDS = 2000
FAIR_SHARE = (0.35, 0.65)
PAIRS = (
    (Level.ROOKIE, Level.CASUAL),
    (Level.ROOKIE, Level.SHARP),
    (Level.CASUAL, Level.SHARP),
    (Level.ROOKIE, Level.EXPERT),
    (Level.CASUAL, Level.EXPERT),
)


def helped_duel(weaker: Level, stronger: Level, rounds: int = ROUNDS) -> tuple[float, float]:
    """The share of seeded rounds that the weaker wins, and how often they are stopped in one."""
    random, sight, wins, stops = Random(0), FIRST_SIGHT, 0, 0
    pupil, rival = Opponent(weaker, random), Opponent(stronger, random)

    def helped(position: Position) -> int:
        """Chooses again as the level would, and never insists on a move that was stopped."""
        nonlocal stops
        stopped = set()
        while stop(position, cell := pupil.choose(position), sight):
            stopped.add(cell)
        stops += len(stopped)
        return cell

    for number in range(rounds):
        if side := winner(helped, rival.choose, number):
            wins += side is Side.X
            sight = next_sight(sight, won=side is Side.X)
    return wins / rounds, stops / rounds


def main() -> None:
    print(
        f"Rounds won by the weaker, of {ROUNDS:,} with alternating starts;"
        f" the target with the helper is {FAIR_SHARE[0]:.0%} to {FAIR_SHARE[1]:.0%}"
    )
    for weaker, stronger in PAIRS:
        alone = duel(weaker, stronger, rounds=ROUNDS)[Side.X] / ROUNDS
        share, stops = helped_duel(weaker, stronger)
        print(
            f"  {weaker.value:7}against {stronger.value:7} alone {alone:5.1%}"
            f"   helped {share:5.1%}   stops in a round {stops:.1f}"
        )


if __name__ == "__main__":
    main()
