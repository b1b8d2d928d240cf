from random import Random

import pytest

from game.ai.coach import cell_name
from game.ai.opponent import best_moves
from game.ai.puzzles import LADDER, Goal, Tier, draw_puzzle, keys_in, puzzle_at
from game.engine import Outcome, Side, evaluate, evaluate_moves
from game.match.match import Refusal, Refused
from game.training.attempt import REFUTATION_SECONDS, Attempt, AttemptState


def attempt_at(streak, seed=0):
    return Attempt(draw_puzzle(streak, (), Random(seed)), Random(seed))


def after_the_first_move(moves):
    for key in keys_in(Tier(Goal.WIN, moves, moves)):
        attempt = Attempt(puzzle_at(key), Random(0))
        attempt.choose(attempt.puzzle.solution)
        attempt.update(1)
        yield attempt, evaluate_moves(attempt.match.position)


@pytest.mark.parametrize("streak", range(len(LADDER)))
def test_best_play_solves_a_puzzle_in_exactly_its_moves(streak):
    attempt = attempt_at(streak)
    for left in range(attempt.puzzle.moves, 0, -1):
        assert (attempt.state, attempt.moves_left) == (AttemptState.PLAYING, left)
        attempt.choose(best_moves(attempt.match.position)[0])
        attempt.update(1)
    assert attempt.state is AttemptState.SOLVED and attempt.explanation
    assert (attempt.match.position.winner is Side.X) == (attempt.puzzle.goal is Goal.WIN)


@pytest.mark.parametrize("streak", range(len(LADDER)))
def test_every_other_first_move_fails_and_is_refuted_on_the_board(streak):
    for seed in range(5):
        puzzle = attempt_at(streak, seed).puzzle
        for cell, verdict in evaluate_moves(puzzle.round.position).items():
            if cell == puzzle.solution:
                continue
            attempt = Attempt(puzzle, Random(seed))
            attempt.choose(cell)
            assert attempt.state is AttemptState.FAILED
            assert cell_name(puzzle.solution) not in attempt.explanation
            assert attempt.answer is None
            while attempt.is_refuting:
                assert not attempt.referee.person_to_move
                attempt.update(REFUTATION_SECONDS)
            lost = verdict.outcome is Outcome.LOSS
            assert attempt.match.position.winner is (Side.O if lost else None)
            assert ("O win" if lost else "O escape") in attempt.explanation


def test_any_later_move_that_wins_in_time_is_accepted():
    attempt, cells = next(
        (attempt, cells)
        for attempt, _ in after_the_first_move(4)
        if len(cells := best_moves(attempt.match.position)) > 1
    )
    attempt.choose(cells[-1])
    assert attempt.state is AttemptState.PLAYING


def test_a_win_that_comes_too_late_fails():
    attempt, cell = next(
        (attempt, cell)
        for attempt, verdicts in after_the_first_move(3)
        for cell, verdict in verdicts.items()
        if verdict.outcome is Outcome.WIN and verdict != evaluate(attempt.match.position)
    )
    attempt.choose(cell)
    assert attempt.state is AttemptState.FAILED and attempt.explanation.startswith("Too slow")
    for _ in range(20):
        attempt.update(1)
    assert attempt.match.result is None


def test_the_refutation_takes_its_time_and_no_input():
    attempt = attempt_at(streak=1)
    attempt.choose(min(set(attempt.match.position.legal_moves) - {attempt.puzzle.solution}))
    before = attempt.match.round
    attempt.update(REFUTATION_SECONDS / 2)
    with pytest.raises(Refused):
        attempt.choose(attempt.match.position.legal_moves[0])
    assert attempt.match.round == before
    attempt.update(REFUTATION_SECONDS / 2)
    assert len(attempt.match.round.moves) == len(before.moves) + 1


def test_a_refused_choice_costs_no_move():
    attempt = attempt_at(streak=5)
    with pytest.raises(Refused) as refusal:
        attempt.choose(attempt.match.position.cells(Side.O)[0])
    assert (refusal.value.why, attempt.moves_left) == (Refusal.TAKEN, 3)
    assert attempt.match.round == attempt.puzzle.round
