from functools import cache
from itertools import islice

import pytest

from benchmarks import plain_solver
from benchmarks.helper import FAIR_SHARE, PAIRS, helped_duel
from game.ai.catalogue import SYMMETRIES
from game.ai.helper import FIRST_SIGHT, Stop, next_sight, stop
from game.ai.review import Threat
from game.engine import Position, Rules, Side, read_round
from game.engine.bitboard import board_of
from game.engine.position import Marks
from game.match.match import Match, Snapshot
from game.match.modes.standard import MARKS, Advice, standard_view
from game.match.wording import why_stopped


def stopped(moves, cell, sight, rules=Rules.INFINITE):
    return stop(read_round(moves, rules).position, cell, sight)


def test_the_sight_rises_after_a_loss_and_falls_after_a_win_between_0_and_10():
    sights = [FIRST_SIGHT]
    for result in "WWLLLLLLW":
        sights.append(next_sight(sights[-1], won=result == "W"))
    assert sights == [2, 0, 0, 2, 4, 6, 8, 10, 10, 8]


def test_a_win_that_is_passed_up_is_stopped_at_any_sight_and_its_cell_is_not_given():
    assert stopped("1425", 9, 0) == Stop(9, pair=(1, 2))
    assert "you can make three in a row" in why_stopped(stopped("1425", 9, 0))
    assert stopped("1425", 3, 10) is None


def test_a_missed_block_is_stopped_with_the_line_that_it_allows():
    assert stopped("397", 2, 0) is None
    assert stopped("397", 2, 2) == Stop(2, Threat(Side.X, 5, (3, 5, 7)), 1)
    assert "they can make three in a row" in why_stopped(stopped("397", 2, 2))


def test_a_deeper_loss_is_stopped_only_within_sight():
    assert stopped("275891", 4, 4) is None
    assert why_stopped(stopped("275891", 4, 6)).endswith("trap you and win in 3 moves.")


def test_a_cell_that_cannot_be_played_is_left_to_the_rules():
    assert stopped("1425", 1, 10) is stopped("14253", 9, 10) is None


def test_in_memory_the_board_shows_the_helped_players_oldest_mark_and_no_other_order():
    match = Match(Rules.MEMORY)
    match.restore(Snapshot(read_round("275891", Rules.MEMORY)))
    advice = Advice(stop=stop(match.position, 4, 6), shows_oldest=True)
    view = standard_view(match, MARKS, Side.X, advice=advice)
    assert (view.board.blinking, view.board.numbered, view.board.stop.threat.line) == (
        2,
        False,
        None,
    )
    assert view.note == why_stopped(advice.stop)


@cache
def wins_within(rule, state, moves):
    """Whether the mover can force a line in so many moves, by a search with no solver."""
    return moves > 0 and any(has_won_within(rule, after, moves - 1) for after in rule(state))


def has_won_within(rule, state, moves):
    """The same for the side that has just moved."""
    if plain_solver.has_line(state[1]):
        return True
    replies = rule(state)
    return bool(replies) and all(
        not plain_solver.has_line(each[1]) and wins_within(rule, each, moves) for each in replies
    )


def children(rule, state):
    free = [cell for cell in range(1, 10) if cell not in state[0] + state[1]]
    return dict(zip(free, rule(state), strict=True))


def check_stops(rules, rule, state, sight):
    position = Position(
        rules, x=Marks(board_of(state[0]), state[0]), o=Marks(board_of(state[1]), state[1])
    )
    after = children(rule, state)
    wins = {cell for cell in after if plain_solver.has_line(after[cell][1])}
    losses = {cell for cell in after.keys() - wins if wins_within(rule, after[cell], sight // 2)}
    expected = after.keys() - wins if wins else set() if losses == after.keys() else losses
    stops = [each for cell in after if (each := stop(position, cell, sight))]
    assert {each.cell for each in stops} == expected, (state, sight)
    for cell, threat, moves, pair in stops:
        if wins:
            assert threat is None and len(pair) == 2 and set(pair) <= set(state[0])
            assert any({*pair, win} in plain_solver.LINES for win in wins)
            continue
        replied = children(rule, after[cell])[threat.cell]
        assert has_won_within(rule, replied, moves - 1) and threat.side is Side.O
        assert not wins_within(rule, after[cell], moves - 1)
        assert bool(threat.line) == (moves == 1 or (moves == 2 and rules is Rules.INFINITE))
        if threat.line:
            assert (
                len(set(threat.line) & set(replied[1])) == 4 - moves and threat.cell in threat.line
            )


@pytest.mark.slow
@pytest.mark.parametrize(
    ("rules", "rule", "stride"),
    [
        (Rules.INFINITE, plain_solver.infinite, 1),
        (Rules.MEMORY, plain_solver.infinite, 20),  # it has the same moves
        (Rules.CLASSIC, plain_solver.classic, 1),
    ],
)
def test_a_plain_search_agrees_on_every_stop_at_every_sight(rules, rule, stride):
    """In every reachable position, up to symmetry."""
    live = [state for state in plain_solver.solve(rule) if not plain_solver.has_line(state[1])]
    if rules.marks_leave:
        live = [state for state in live if state == min(images(state))]
    assert len(live) > 4000
    for state in islice(live, 0, None, stride):
        for sight in range(0, 11, 2):
            check_stops(rules, rule, state, sight)
    wins_within.cache_clear()


def images(state):
    return [tuple(tuple(image[c] for c in hand) for hand in state) for image in SYMMETRIES]


@pytest.mark.slow
@pytest.mark.parametrize(("weaker", "stronger"), PAIRS[:3])
def test_the_helper_evens_out_an_uneven_pair(weaker, stronger):
    share, _stops = helped_duel(weaker, stronger, rounds=200)
    assert FAIR_SHARE[0] <= share <= FAIR_SHARE[1]
