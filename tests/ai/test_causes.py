from collections import Counter

import pytest

from game.ai.causes import Cause, cause_of
from game.engine import Round, Rules, read_round

ROWS = [set(map(int, row)) for row in ("123", "456", "789", "147", "258", "369", "159", "357")]


def winning_cells(marks, taken, rules):
    kept = set(marks if rules is Rules.CLASSIC else marks[-2:])
    return {c for c in range(1, 10) if c not in taken and any(r <= kept | {c} for r in ROWS)}


def plain_cause(moves, rules):
    """From the list of moves alone. Gives the cause, and the cells that may be marked."""
    earlier = moves[:-2] if rules is Rules.CLASSIC else moves[:-2][-6:]
    losers, winners = earlier[-2::-2][::-1], earlier[::-2][::-1]
    if missed := winning_cells(losers, earlier, rules):
        return Cause.MISSED_WIN, missed
    if moves[-1] in earlier:
        return Cause.BLOCKER_LEFT, {moves[-1]}
    if rules.marks_leave and moves[-2] in winning_cells(winners, earlier, Rules.CLASSIC):
        return Cause.WRONG_LINE, {moves[-1]}
    is_double = len(winning_cells(winners, earlier, rules)) > 1
    return Cause.DOUBLE_THREAT if is_double else Cause.MISSED_BLOCK, {moves[-1]}


def endings(rules):
    """Every way to end in a line in two more moves, from every reachable position."""
    rounds, seen = [Round.of(rules)], set()
    for round_ in rounds:
        for after in map(round_.play, round_.position.legal_moves):
            at = after.position
            mover, other = at.cells(at.to_move), at.cells(at.to_move.other)
            if not at.is_over:
                yield from map(after.play, winning_cells(mover, mover + other, rules))
            key = (mover, other) if rules.marks_leave else (at.x.board, at.o.board)
            if key not in seen:
                seen.add(key)
                rounds.append(after)


@pytest.mark.parametrize(
    ("moves", "rules", "expected"),
    [
        ("71432587", Rules.INFINITE, (Cause.BLOCKER_LEFT, 7)),
        ("O:71432587", Rules.MEMORY, (Cause.BLOCKER_LEFT, 7)),
        ("1425983", Rules.CLASSIC, (Cause.MISSED_WIN, 6)),
        ("5219734", Rules.INFINITE, (Cause.WRONG_LINE, 4)),
        ("39725", Rules.INFINITE, (Cause.MISSED_BLOCK, 5)),
        ("14253", Rules.INFINITE, (Cause.MISSED_BLOCK, 3)),
        ("1259467", Rules.CLASSIC, (Cause.DOUBLE_THREAT, 7)),
    ],
)
def test_known_endings(moves, rules, expected):
    assert cause_of(read_round(moves, rules)) == expected


def test_a_round_without_a_line_has_no_cause():
    with pytest.raises(ValueError, match="did not end in a line"):
        cause_of(read_round("1425"))


@pytest.mark.slow
@pytest.mark.parametrize("rules", [Rules.INFINITE, Rules.CLASSIC])  # Memory has Infinite's moves
def test_a_plain_search_agrees_in_every_reachable_ending(rules):
    counts = Counter()
    for round_ in endings(rules):
        (cause, cell), (plain, cells) = cause_of(round_), plain_cause(round_.moves, rules)
        assert cause is plain and cell in cells, round_.moves
        counts[cause] += 1
    impossible = (
        {Cause.DOUBLE_THREAT} if rules.marks_leave else {Cause.BLOCKER_LEFT, Cause.WRONG_LINE}
    )
    assert set(counts) == set(Cause) - impossible
