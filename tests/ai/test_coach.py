import re

import pytest

from game.ai.coach import cell_name, hint, label
from game.engine import Outcome, Position, Rules, evaluate_moves, read_round
from game.engine.bitboard import LINES


def every_position(rules):
    """Each unfinished position once, whichever side is to move in it."""
    seen, waiting = set(), [Position(rules)]
    arrange = tuple if rules.marks_leave else frozenset
    while waiting:
        position = waiting.pop()
        sides = position.to_move, position.to_move.other
        key = tuple(arrange(position.cells(side)) for side in sides)
        if key not in seen and not position.is_over:
            seen.add(key)
            waiting += map(position.play, position.legal_moves)
            yield position


def completing(cells, position):
    """The free cells that make a line with two of `cells`."""
    gaps = [set(line).difference(cells) for line in LINES]
    return {gap.pop() for gap in gaps if len(gap) == 1}.intersection(position.legal_moves)


@pytest.mark.parametrize(
    "rules", [pytest.param(Rules.INFINITE, marks=pytest.mark.slow), Rules.CLASSIC]
)
def test_every_hint_is_a_best_move_with_a_true_reason(rules):
    reasons = set()
    for position in every_position(rules):
        advice, verdicts = hint(position), evaluate_moves(position)
        reason, verdict = advice.reason.lower(), verdicts[advice.cell]
        outcomes = [each.outcome for each in verdicts.values()]
        theirs = position.cells(position.to_move.other)
        real = completing(theirs[-2:] if rules.marks_leave else theirs, position)
        reasons.add(reason)

        assert verdict.rank == max(each.rank for each in verdicts.values())
        assert len(reason) <= 75
        assert ("three in a row" in reason) == (verdict.plies == 1)
        assert ("wins" in reason) == (verdict.outcome is Outcome.WIN)
        assert ("every move loses" in reason) == (verdict.outcome is Outcome.LOSS)
        assert ("longest" in reason) == (verdict.outcome is Outcome.LOSS and verdict.plies > 2)
        assert ("only" in reason) == (verdict.plies is None and outcomes.count(Outcome.DRAW) == 1)
        assert ("blocks" in reason) == (advice.cell in real and verdict.plies not in (1, 2))
        if "two places" in reason:
            assert len(real) > 1
        if "opens their line" in reason:
            for cell in position.legal_moves:
                assert position.play(cell).play(position.oldest).winner
        assert re.findall(r"\d", reason) in ([], [str(verdict.own_moves)])
        if "no need to block" in reason:
            assert completing(theirs, position) and not real
        if "even" in reason:
            assert verdict.outcome is Outcome.DRAW
    assert any("no need to block" in reason for reason in reasons) == rules.marks_leave


def test_a_memory_hint_reveals_the_oldest_mark():
    advice = hint(read_round("275891", Rules.MEMORY).position)
    assert (advice.cell, advice.oldest) == (3, 2)
    assert "wins in 4" in advice.reason


def test_a_finished_round_has_no_hint():
    with pytest.raises(ValueError, match="over"):
        hint(read_round("14253").position)


def test_labels_count_the_player_s_own_moves():
    labels = map(label, evaluate_moves(read_round("275891").position).values())
    assert list(labels) == ["Win in 4", "Lose in 3", "Lose in 4"]
    assert label(evaluate_moves(Position())[5]) == "Draw"


def test_cells_are_named_in_reading_order():
    assert [cell_name(cell) for cell in (1, 5, 6)] == ["top left", "centre", "middle right"]
