"""Seeded evenings, in which anything happens at any moment. `chaos.Umpire` has the rules."""

from collections import Counter
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest

from game.match.party.knockout import Knockout
from game.table import flow
from game.table.attendance import Attendance
from game.table.door import Door
from game.table.hosted import HostedTable
from game.table.table import Table
from game.table.timekeeper import Timekeeper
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
def test_many_evenings_always_go_on_and_are_fair():
    assert play_evenings(range(8, 48)) >= {*MUST_HAPPEN, "time", "pass", "remove"}


def at_any_step(order):
    return lambda table, key, step, wish: order(table, key, table.state.step, wish)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("owner", "name", "without_the_rule", "fault"),
    [
        (HostedTable, "choose_at", at_any_step(HostedTable.choose_at), "had not chosen"),
        (HostedTable, "press_at", at_any_step(HostedTable.press_at), "a stale press"),
        (Table, "acts_for", lambda table, key, player: True, "had not chosen"),
        (Door, "_must_ask", lambda door, applicant: False, "without consent|unasked"),
        (Attendance, "away_for", lambda attendance, player: 0, "stuck"),
        (Timekeeper, "_must_wait", lambda timekeeper, seconds: False, "being away cost"),
        (flow, "owing", lambda state, board, ids: state, "lacks a result"),
        (Knockout, "_settled", lambda knockout: {*knockout.called}, "decided place"),
    ],
    ids=["old cells", "old presses", "turns", "consent", "skips", "the clock", "results", "places"],
)
def test_the_evenings_fail_with_any_one_rule_taken_out(
    monkeypatch, owner, name, without_the_rule, fault
):
    monkeypatch.setattr(owner, name, without_the_rule)
    with pytest.raises(AssertionError, match=fault):
        play_evenings(range(200))
