"""Plays whole arcade runs with three simulated players, and counts those that clear the ladder."""

from random import Random
from statistics import median
from typing import NamedTuple

from game.ai.coach import threats
from game.arcade.run import Run
from game.arcade.stages import STAGES, Stage
from game.engine import Position, evaluate_moves

RUNS = 1000
MOVE_CAP = 200  # a player who has not won by then lets the clock run out


class SimulatedPlayer(NamedTuple):
    """The figures are guesses, and were not measured on people."""

    sees: int  # wins and losses this many of their own moves ahead
    lapse: float  # the chance, at the first stage, that a move sees only a win in one

    def choose(self, position: Position, stage: Stage, random: Random) -> int:
        """Of the moves that look best, one that makes a threat, if any does."""
        hurry = STAGES[0].turn_seconds / stage.turn_seconds
        lapse = self.lapse * hurry * (2 if stage.rules.must_pick else 1)
        horizon = 1 if random.random() < lapse else 2 * self.sees
        looks = {
            cell: (
                verdict.rank if (verdict.plies or 0) <= horizon else (0, 0),
                bool(threats(position.play(cell))),
            )
            for cell, verdict in evaluate_moves(position).items()
        }
        return random.choice([cell for cell in looks if looks[cell] == max(looks.values())])


PLAYERS = (SimulatedPlayer(2, 0.08), SimulatedPlayer(3, 0.04), SimulatedPlayer(4, 0.02))


def play_run(player: SimulatedPlayer, seed: int) -> Run:
    """Through the game's own `Run`, with its deals, opponents and lives. Nobody slips."""
    random = Random(seed)
    run = Run(random)
    run.start()
    while not run.is_over:
        match = run.match
        if match.result:
            run.advance()
        elif run.referee.person_to_move and len(match.round.moves) < MOVE_CAP:
            match.play(match.to_move, player.choose(match.position, run.stage, random))
        else:
            run.update(2)
    return run


def main() -> None:
    print(f"Of {RUNS:,} seeded runs each")
    for player in PLAYERS:
        runs = [play_run(player, seed) for seed in range(RUNS)]
        cleared = sum(run.is_won for run in runs)
        print(
            f"  sees {player.sees} moves, lapses on {player.lapse:.0%}:"
            f" {cleared / RUNS:5.1%} clear the ladder;"
            f" the median run ends at stage {median(run.stage.number for run in runs):.0f}"
        )


if __name__ == "__main__":
    main()
