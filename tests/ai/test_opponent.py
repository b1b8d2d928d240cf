"""The levels: each beats the last, errs in its own way, and varies its play."""

from random import Random

import pytest

from benchmarks.levels import LADDER, ROUNDS, TARGET, duel
from game.ai.opponent import FIXED_LEVELS, Level, Opponent
from game.engine import Outcome, Position, Rules, Side, evaluate, evaluate_moves, read_round


@pytest.fixture(scope="module")
def positions():
    """Live positions from random play, under all the rules."""
    random, found = Random(1), {}
    for rules in [*Rules] * 100:
        position = Position(rules, random.choice([*Side]))
        while not position.is_over:
            found[position] = None
            position = position.play(random.choice(position.legal_moves))
    return list(found)


def choices(level, position, tries=200):
    opponent = Opponent(level, Random(0))
    return [opponent.choose(position) for _ in range(tries)]


def verdicts_of_choices(level, positions):
    """For each position, what was there to be had and what the level's move got."""
    opponent = Opponent(level, Random(0))
    return [(evaluate(each), evaluate_moves(each)[opponent.choose(each)]) for each in positions]


@pytest.mark.parametrize(("stronger", "weaker"), LADDER)
@pytest.mark.slow
def test_each_level_beats_the_one_below_and_rookie_beats_chance(stronger, weaker):
    assert duel(stronger, weaker)[Side.X] >= TARGET * ROUNDS


@pytest.mark.parametrize("level", Level)
def test_no_level_misses_a_win_in_one(level, positions):
    assert all(
        got.plies == 1 for had, got in verdicts_of_choices(level, positions) if had.plies == 1
    )


def test_lower_levels_overlook_a_threat_more_often_and_the_top_two_never():
    threatened = read_round("152").position
    blocks = [choices(level, threatened, 400).count(3) for level in FIXED_LEVELS]
    assert 200 < blocks[0] < blocks[1] < blocks[2] < blocks[3] == blocks[4] == 400


def test_expert_takes_every_win_within_its_sight_and_misses_some_beyond(positions):
    pairs = verdicts_of_choices(Level.EXPERT, positions)
    missed = [had.plies for had, got in pairs if had.outcome is Outcome.WIN and got != had]
    assert min(missed) == 9


def test_perfect_wins_fastest_holds_a_draw_and_loses_slowest(positions):
    pairs = verdicts_of_choices(Level.PERFECT, positions)
    assert {had.outcome for had, _ in pairs} == set(Outcome)
    assert all(got == had for had, got in pairs)


def test_among_equal_moves_perfect_leaves_the_most_ways_to_go_wrong(positions):
    def blunders(position):
        outcome = evaluate(position).outcome
        return sum(each.outcome is not outcome for each in evaluate_moves(position).values())

    opponent, mattered = Opponent(Level.PERFECT, Random(0)), 0
    for position in positions:
        equal = [c for c, each in evaluate_moves(position).items() if each == evaluate(position)]
        traps = {cell: blunders(position.play(cell)) for cell in equal}
        assert traps[opponent.choose(position)] == max(traps.values())
        mattered += len(set(traps.values())) > 1
    assert mattered > 50


@pytest.mark.parametrize("level", Level)
def test_every_level_varies_among_equal_moves(level):
    expected = {2, 4, 6, 8} if level is Level.PERFECT else set(range(1, 10))
    assert set(choices(level, Position(), 80)) == expected


@pytest.mark.parametrize("level", Level)
def test_a_seed_repeats_a_levels_choices(level):
    assert choices(level, Position(), 20) == choices(level, Position(), 20)
