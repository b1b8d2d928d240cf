from collections import Counter
from datetime import date, timedelta
from random import Random

import pytest

from game.ai.puzzles import (
    DAILY_TIER,
    LADDER,
    Goal,
    Tier,
    daily_puzzle,
    draw_puzzle,
    keys_in,
    puzzle_at,
    tier_for,
)
from game.engine import Outcome, Side, evaluate_moves, write_round


def test_the_wins_with_one_first_move_are_the_known_ones():
    counts = [len(keys_in(Tier(Goal.WIN, moves, moves))) for moves in range(1, 11)]
    assert counts == [1820, 633, 504, 362, 149, 104, 37, 43, 1, 0]


@pytest.mark.parametrize("tier", sorted(set(LADDER), key=LADDER.index))
def test_every_puzzle_is_reached_by_play_and_has_one_answer(tier):
    for key in keys_in(tier):
        puzzle = puzzle_at(key, symmetry=key % 8)
        position = puzzle.round.position
        verdicts = evaluate_moves(position)
        answer = verdicts.pop(puzzle.solution)
        assert (position.to_move, puzzle.key, puzzle.goal) == (Side.X, key, tier.goal)
        assert all(other.outcome.worth < answer.outcome.worth for other in verdicts.values())
        if tier.goal is Goal.WIN:
            assert (answer.outcome, puzzle.title) == (Outcome.WIN, f"Win in {answer.own_moves}")
            depth = puzzle.moves
        else:
            assert (answer.outcome, puzzle.moves) == (Outcome.DRAW, 1)
            depth = max(other.own_moves for other in verdicts.values())
        assert tier.shallowest <= depth <= tier.deepest


def test_wins_get_longer_as_the_streak_grows_and_stay_long():
    depths = [tier.shallowest for tier in LADDER if tier.goal is Goal.WIN]
    assert depths == sorted(depths)
    assert {tier_for(streak) for streak in range(len(LADDER), 100)} == set(LADDER[-4:])


def test_no_puzzle_repeats_until_its_tier_is_used_up_again_and_again():
    streak, seen, random = len(LADDER) - 1, Counter(), Random(1)
    keys = keys_in(tier_for(streak))
    for lap in (1, 2):
        for _ in keys:
            seen[draw_puzzle(streak, seen, random).key] += 1
        assert seen == dict.fromkeys(keys, lap)


def test_a_turned_or_mirrored_puzzle_is_the_same_puzzle():
    images = [puzzle_at(keys_in(DAILY_TIER)[500], symmetry) for symmetry in range(8)]
    assert len({puzzle.round.position for puzzle in images}) == 8
    assert len({puzzle.key for puzzle in images}) == 1


@pytest.mark.parametrize(
    ("day", "notation", "moves", "solution"),
    [
        (date(2026, 1, 1), "O:36194", 4, 7),
        (date(2026, 12, 25), "184796", 3, 5),
        (date(2040, 2, 29), "926374", 4, 8),
    ],
)
def test_the_daily_puzzle_is_the_same_everywhere(day, notation, moves, solution):
    puzzle = daily_puzzle(day)
    assert (write_round(puzzle.round), puzzle.moves, puzzle.solution) == (notation, moves, solution)


@pytest.mark.slow
def test_the_daily_puzzle_does_not_repeat_for_1015_days():
    days = (date(2026, 1, 1) + timedelta(number) for number in range(1015))
    assert len({daily_puzzle(day).key for day in days}) == 1015
