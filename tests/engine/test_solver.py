"""The engine against published counts, and against a plain solver on every position."""

from collections import Counter

import pytest

from benchmarks import plain_solver
from game.engine import (
    Outcome,
    Position,
    Rules,
    Side,
    Verdict,
    evaluate,
    evaluate_moves,
    read_round,
)

DRAW = Verdict(Outcome.DRAW, None)
TURN = (0, 3, 6, 9, 2, 5, 8, 1, 4, 7)  # where a quarter turn takes each cell
MIRROR = (0, 3, 2, 1, 6, 5, 4, 9, 8, 7)


def state_of(position):
    hands = position.cells(position.to_move), position.cells(position.to_move.other)
    return hands if position.rules.marks_leave else tuple(tuple(sorted(h)) for h in hands)


def explore(rules):
    """Every position that X's start can reach, and where the engine says its moves lead."""
    positions, children = [Position(rules)], []
    numbers = {(Side.X, plain_solver.EMPTY): 0}
    for position in positions:
        children.append([])
        for child in map(position.play, position.legal_moves):
            number = numbers.setdefault((child.to_move, state_of(child)), len(positions))
            if number == len(positions):
                positions.append(child)
            children[-1].append(number)
    return positions, children


def perft(children, plies):
    ways, totals = Counter([0]), []
    for _ in range(plies):
        following = Counter()
        for number, count in ways.items():
            for child in children[number]:
                following[child] += count
        ways = following
        totals.append(ways.total())
    return totals


def symmetries():
    cells = tuple(range(10))
    for step in (TURN, TURN, TURN, MIRROR) * 2:
        yield cells
        cells = tuple(step[cell] for cell in cells)


def openings(rule):
    plies = plain_solver.solve(rule)
    replies = {cell: plies[(), (cell,)] for cell in range(1, 10)}
    return {cell: reply and reply + 1 for cell, reply in replies.items()}


@pytest.fixture(scope="module")
def infinite():
    return explore(Rules.INFINITE)


@pytest.fixture(scope="module")
def classic():
    return explore(Rules.CLASSIC)


@pytest.fixture(scope="module")
def up_to_symmetry(infinite):
    """One position for each family of turned and mirrored ones."""
    seen, chosen, eight = set(), [], list(symmetries())
    for position in infinite[0]:
        if (state := state_of(position)) not in seen:
            chosen.append(position)
            seen.update(tuple(tuple(s[c] for c in hand) for hand in state) for s in eight)
    return chosen


@pytest.mark.parametrize("name", [pytest.param("infinite", marks=pytest.mark.slow), "classic"])
def test_a_plain_solver_agrees_on_every_move_and_verdict(name, request):
    positions, children = request.getfixturevalue(name)
    rule = getattr(plain_solver, name)
    plies = plain_solver.solve(rule)
    states = list(map(state_of, positions))
    assert set(states) == set(plies)
    for position, state, numbers in zip(positions, states, children, strict=True):
        assert evaluate(position).plies == plies[state]
        assert [states[n] for n in numbers] == ([] if plies[state] == 0 else rule(state))


def test_infinite_has_the_known_numbers_of_move_sequences(infinite):
    early = [9, 72, 504, 3024, 15120, 54720, 148176]
    assert perft(infinite[1], 12) == [*early, 396576, 1059984, 2830752, 7557624, 20151432]


def test_classic_has_the_known_numbers_of_move_sequences(classic):
    assert perft(classic[1], 10) == [9, 72, 504, 3024, 15120, 54720, 148176, 200448, 127872, 0]


def test_the_reachable_positions_have_the_known_results(infinite):
    positions = infinite[0]
    live = Counter(evaluate(each).outcome for each in positions if not each.is_over)
    assert len(positions) == 128_170
    assert len(positions) - live.total() == 12_096
    assert live == {Outcome.WIN: 78_613, Outcome.LOSS: 24_268, Outcome.DRAW: 13_193}


def test_forgetting_the_side_and_the_symmetry_leaves_the_known_counts(infinite, up_to_symmetry):
    assert len(set(map(state_of, infinite[0]))) == 73_450
    assert len(up_to_symmetry) == 9_190


def test_the_longest_forced_win_takes_17_plies(up_to_symmetry):
    verdicts = map(evaluate, up_to_symmetry)
    assert max(each.plies for each in verdicts if each.outcome is Outcome.WIN) == 17


def test_positions_with_a_single_winning_move_come_in_the_known_numbers(up_to_symmetry):
    lengths = Counter()
    for position in up_to_symmetry:
        wins = [each for each in evaluate_moves(position).values() if each.outcome is Outcome.WIN]
        if len(wins) == 1:
            lengths[wins[0].own_moves] += 1
    assert lengths == dict(enumerate([1820, 633, 504, 362, 149, 104, 37, 43, 1], start=1))


@pytest.mark.parametrize("starter", Side)
@pytest.mark.parametrize("rules", [Rules.INFINITE, Rules.MEMORY])
def test_an_edge_opening_wins_in_13_and_any_other_draws(rules, starter):
    expected = {cell: DRAW if cell % 2 else Verdict(Outcome.WIN, 13) for cell in range(1, 10)}
    assert evaluate_moves(Position(rules, starter)) == expected


def test_every_classic_opening_draws():
    assert evaluate_moves(Position(Rules.CLASSIC)) == dict.fromkeys(range(1, 10), DRAW)


def test_a_perfect_round_counts_down_to_a_win_for_x():
    round_ = read_round("2758913675421")
    assert [evaluate(each).plies for each in round_.positions()] == list(range(13, -1, -1))
    assert round_.position.winner is Side.X
    assert evaluate(round_.position) == Verdict(Outcome.LOSS, 0)


def test_the_distance_of_a_move_counts_that_move():
    assert evaluate_moves(read_round("275891").position) == {
        3: Verdict(Outcome.WIN, 7),
        4: Verdict(Outcome.LOSS, 6),
        6: Verdict(Outcome.LOSS, 8),
    }


def test_verdicts_rank_from_the_quickest_loss_up_to_the_quickest_win():
    ranks = [Verdict.ending_in(plies).rank for plies in (2, 8, None, 9, 1)]
    assert ranks == sorted(set(ranks))


def test_allowing_the_leaving_marks_cell_would_be_another_game():
    def near_miss(state):
        mover, other = state
        kept = mover[-2:]
        return [(other, (*kept, cell)) for cell in range(1, 10) if cell not in kept + other]

    assert set(openings(near_miss).values()) == {None}
    assert evaluate(Position()).outcome is Outcome.WIN


def test_judging_the_line_before_the_removal_would_be_another_game():
    def near_miss(state):
        mover, other = state
        hands = [(*mover, cell) for cell in range(1, 10) if cell not in mover + other]
        return [(other, hand if plain_solver.has_line(hand) else hand[-3:]) for hand in hands]

    assert openings(near_miss)[5] == 9
    assert evaluate_moves(Position())[5] == DRAW
