from itertools import pairwise
from random import Random

import pytest

from game.ai.opponent import FIXED_LEVELS, best_moves
from game.engine import Round, Rules, Side, read_round
from game.match.arcade import PAR, STAGES, Run, RunState, points_for
from game.match.events import Reason
from game.match.match import Snapshot


def started(seed=0, saved=None):
    run = Run(Random(seed), saved)
    run.start()
    return run


def win_stage(run):
    while run.match.result is None:
        if run.referee.person_to_move:
            position = run.match.position
            run.choose(position.oldest if run.match.must_pick else best_moves(position)[0])
        run.update(0.25)


def total(parts):
    return sum(points for _, points in parts)


def test_stages_climb_every_level_as_the_clock_shrinks():
    assert list(dict.fromkeys(stage.level for stage in STAGES)) == list(FIXED_LEVELS)
    assert [stage.number for stage in STAGES] == list(range(1, 11))
    assert all(a.turn_seconds > b.turn_seconds for a, b in pairwise(STAGES))


@pytest.mark.parametrize("seed", range(5))
def test_best_play_wins_every_stage(seed):
    run, earned = started(seed), 0
    for stage in STAGES:
        assert (run.stage, run.match.rules, run.match.to_move) == (stage, stage.rules, Side.X)
        assert (run.referee.clock_left, run.is_over) == (stage.turn_seconds, False)
        win_stage(run)
        earned += total(run.stage_points)
        run.advance()
    assert (run.is_won, run.is_over, run.state.lives, run.state.score) == (True, True, 3, earned)


def test_three_losses_end_the_run_and_earn_nothing():
    run = started()
    for lives in (2, 1, 0):
        run.update(run.stage.turn_seconds)
        assert (run.match.result.reason, run.stage_points) == (Reason.TIME, [])
        assert run.state == RunState(stage=1, lives=lives, score=0, settled=True)
        run.advance()
    assert (run.is_over, run.is_won) == (True, False)


def test_a_live_stage_cannot_be_skipped_and_the_computer_never_opens():
    run = started()
    run.update(6)
    assert run.match.round == Round.of()
    run.choose(2)
    run.update(1)
    run.advance()
    assert (len(run.match.round.moves), run.stage.number) == (2, 1)


def test_points_come_in_parts_that_grow_with_the_stage():
    perfect = read_round("2758913675421", Rules.MEMORY)
    assert points_for(STAGES[1], perfect, slips=2) == [
        ("Stage clear", 200),
        ("Quick win", 200),
        ("Best moves", 140),
        ("Slips", -100),
    ]
    assert total(points_for(STAGES[1], perfect, slips=99)) == 0


def test_playing_on_never_adds_points():
    random, round_ = Random(1), Round.of().play(5)
    points = []
    for _ in range(2 * PAR):  # best moves all, since a level round has no better
        points.append(total(points_for(STAGES[0], round_, slips=0)))
        for _ in Side:
            round_ = round_.play(random.choice(best_moves(round_.position)))
    assert points == sorted(points, reverse=True) and points[0] > points[-1]


def test_a_slip_in_a_memory_stage_costs_points():
    round_ = read_round("275891", Rules.MEMORY)
    run = started(saved=(RunState(stage=2), Snapshot(round_)))
    run.choose(5)
    win_stage(run)
    assert ("Slips", -50) in run.stage_points


@pytest.mark.parametrize("finish", [win_stage, lambda run: run.update(60)])
def test_resuming_from_any_event_neither_dodges_a_loss_nor_pays_twice(finish):
    run, saves = started(), []
    run.match.listen(lambda _: saves.append((run.state, run.match.snapshot())))
    finish(run)
    outcome = run.state
    run.advance()
    assert any(snapshot.ended for _, snapshot in saves)
    for state, snapshot in saves:
        resumed = started(saved=(state, snapshot))
        assert (resumed.state, resumed.match.snapshot()) == (state, snapshot)
        if snapshot.ended:
            assert state == outcome
            resumed.advance()
            assert resumed.state == run.state


def test_quitting_does_not_wind_the_clock_back():
    run = started()
    run.update(12.5)
    assert started(saved=(run.state, run.match.snapshot())).referee.clock_left == 7.5
