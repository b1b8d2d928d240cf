"""Searches for the fixed sequence of keys that clears an arcade stage most often.

A sequence is made of cells and of waits for the opponent. A key that is refused costs nothing, and
nor does one that is pressed before the opponent has replied. So a sequence can branch a little:
"3 7 wait" plays 7 only where 3 cannot be played. The search is a beam over all the tries at once.

python -m tests.match.key_search [WIDTH]
"""

import sys
from contextlib import suppress
from copy import copy
from functools import cached_property
from random import Random

from game.engine import Outcome, Round, Side, evaluate
from game.engine.bitboard import CELLS
from game.match.arcade import Run, RunState
from game.match.events import Reason
from game.match.match import Refused, Snapshot
from game.match.stages import STAGES, VariedOpponent

TRIES = 200
WAIT = 0
LONGEST = 120  # keys and waits


def dealt(stage, seed):
    """A real run at a stage, with its deal played, and the source of its luck."""
    random = Random(seed)
    lost = Snapshot(Round.of(stage.rules), ended=(Side.O, Reason.TIME))
    run = Run(random, (RunState(stage.number, settled=True), lost))
    run.start()
    run.advance()
    wait(run)
    return run, random


def wait(run):
    while not (run.match.result or run.referee.person_to_move):
        run.update(0.6)


def clears(stage, keys, seeds=range(TRIES)):
    """In how many tries the keys clear the stage, in the real game."""
    count = 0
    for seed in seeds:
        run, _ = dealt(stage, seed)
        for key in keys:
            with suppress(Refused):
                wait(run) if key == WAIT else run.choose(key)
        count += run.stage_cleared
    return count


class Try:
    """One try after some keys. What each further key leads to is worked out once."""

    def __init__(self, stage, position, random, lifted=False, slips=0):
        self.stage, self.position, self.random = stage, position, random
        self.lifted, self.slips = lifted, slips
        self.is_won = position.winner is Side.X
        self.is_lost = position.winner is Side.O or slips == stage.slip_limit
        verdict = evaluate(position)
        is_winning = verdict.outcome is (
            Outcome.WIN if position.to_move is Side.X else Outcome.LOSS
        )
        # The keys that it still needs, by which the beam is ranked.
        needs = (
            (verdict.plies + 1) // 2 * (1 + stage.rules.must_pick) - lifted if is_winning else 12
        )
        self.needs = needs + 0.3 * slips

    @cached_property
    def after(self):
        return {key: self._press(key) for key in (WAIT, *CELLS)}

    def _press(self, key):
        stage, position, random = self.stage, self.position, self.random
        if (key == WAIT) != (position.to_move is Side.O) or self.is_won:
            return self
        if key == WAIT:
            random = copy(random)
            reply = VariedOpponent(stage, random).choose(position)
            return Try(stage, position.play(reply), random, slips=self.slips)
        if stage.rules.must_pick and position.oldest and not self.lifted:
            if position.owner(key) is not Side.X:
                return self
            is_right = key == position.oldest
            return Try(stage, position, random, is_right, self.slips + (not is_right))
        if key in position.legal_moves:
            return Try(stage, position.play(key), random, slips=self.slips)
        if stage.strict and not (self.lifted and key == position.oldest):
            return Try(stage, position, random, self.lifted, self.slips + 1)
        return self


def search(stage, width, hope):
    """The most clears found, and the keys. `hope` is the worth of a try one key from its win."""
    runs = [dealt(stage, seed) for seed in range(TRIES)]
    beam = [((), tuple(Try(stage, run.match.position, random) for run, random in runs))]
    seen, best = set(), (0, ())
    for _ in range(LONGEST):
        found = []
        for keys, tries in beam:
            for key in (WAIT, *CELLS):
                onward = (each.after[key] for each in tries)
                alive = tuple(each for each in onward if not each.is_lost)
                if alive not in seen:
                    seen.add(alive)
                    found.append(((*keys, key), alive))
        found.sort(key=lambda entry: -sum(hope**each.needs for each in entry[1]))
        beam = found[:width]
        for keys, tries in beam:
            if (wins := sum(each.is_won for each in tries)) > best[0]:
                best = wins, keys
    return best


def best_sequence(stage, width):
    return max(search(stage, width, hope) for hope in (0.35, 0.5, 0.7))


if __name__ == "__main__":
    for stage in STAGES[-4:]:
        wins, keys = best_sequence(stage, int(sys.argv[1]) if sys.argv[1:] else 100)
        spelt = "".join(str(key or ".") for key in keys)
        print(f"stage {stage.number}: {clears(stage, keys)} of {TRIES} by {spelt}", flush=True)
