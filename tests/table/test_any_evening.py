"""Seeded evenings, in which anything happens at any moment. `chaos.Umpire` has the rules."""

from collections import Counter
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest

from tests.table.chaos import Chaos

MUST_HAPPEN = {"line", "left", "podium", "continue", "full room", "recorded at a copy", "admit"}


def play_evenings(seeds):
    """Returns all that happened in them."""
    seen = Counter()
    for seed in seeds:
        print("seed", seed)  # shown if it fails
        with TemporaryDirectory() as folder, Chaos(Path(folder)) as evening:
            seen += evening.run(seed)
    return seen.keys()


def test_a_few_evenings_always_go_on_and_are_fair():
    assert play_evenings(range(8)) >= MUST_HAPPEN


@pytest.mark.slow
@pytest.mark.parametrize("first", range(8, 208, 50))
def test_many_evenings_always_go_on_and_are_fair(first):
    assert play_evenings(range(first, first + 50)) >= {*MUST_HAPPEN, "time", "pass", "remove"}
