"""The adaptive level keeps every kind of player near half, by its sight alone."""

from itertools import pairwise
from random import Random

import pytest

from benchmarks.levels import FAIR_SHARE, SIMULATED, career, duel, player, winner
from game.ai.opponent import Level, Opponent
from game.ai.rating import HIGHEST, LOWEST, START, Ratings
from game.engine import Outcome, Position, Side, evaluate, evaluate_moves


@pytest.fixture(scope="module")
def positions():
    random, found = Random(2), {}
    for _ in range(700):
        position = Position()
        while not position.is_over:
            found[position] = None
            position = position.play(random.choice(position.legal_moves))
    return list(found)


def results_given_away(rating, positions):
    """For each error, what was there to be had and what the move got."""
    opponent = Opponent(Level.ADAPTIVE, Random(0), rating)
    pairs = [(evaluate(each), evaluate_moves(each)[opponent.choose(each)]) for each in positions]
    return [(had, got) for had, got in pairs if had.outcome is not got.outcome]


@pytest.mark.parametrize("name", SIMULATED)
@pytest.mark.slow
def test_each_simulated_player_wins_about_half(name):
    share, _ = career(SIMULATED[name])
    assert FAIR_SHARE[0] <= share <= FAIR_SHARE[1]


def test_at_its_weakest_it_loses_to_rookie():
    random = Random(0)
    weakest = Opponent(Level.ADAPTIVE, random, LOWEST).choose
    winners = [winner(player(Level.ROOKIE, random), weakest, number) for number in range(300)]
    assert winners.count(Side.X) > 190


@pytest.mark.slow
def test_it_errs_less_at_each_step_up_and_still_errs_at_the_top(positions):
    errors = [len(results_given_away(r, positions)) for r in range(LOWEST, HIGHEST + 1, 350)]
    assert all(more > fewer for more, fewer in pairwise(errors))
    assert errors[-1] > 0


@pytest.mark.parametrize(
    ("rating", "nearest"), [(LOWEST, 2), (1000, 2), (1800, 9), (2100, 11), (HIGHEST, 15)]
)
def test_it_only_misses_what_lies_beyond_its_sight(rating, nearest, positions):
    for had, got in results_given_away(rating, positions):
        assert had.outcome is not Outcome.WIN or had.plies >= nearest
        assert got.outcome is not Outcome.LOSS or got.plies >= nearest


def test_a_rating_moves_by_ever_shorter_steps_and_stays_in_its_range():
    ratings = Ratings().after(won=True).after(won=False)
    assert (ratings.past, ratings.rounds) == ((START, START + 160, START + 32), 2)
    for won, end in ((True, HIGHEST), (False, LOWEST)):
        for _ in range(100):
            ratings = ratings.after(won)
        assert ratings.now == end
    assert ratings.after(won=True).now == LOWEST + 20


def test_the_fixed_levels_play_move_for_move_as_they_did_in_version_1_0():
    assert duel(Level.CASUAL, Level.ROOKIE)[Side.X] == 738
