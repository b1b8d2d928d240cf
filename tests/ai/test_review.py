from random import Random

import pytest

from benchmarks import plain_solver
from game.ai.grades import Grade, Judgement, judge
from game.ai.review import Review, Threat
from game.engine import Position, Round, Rules, Side, read_round
from game.engine.bitboard import board_of
from game.engine.position import Marks


def review(notation, rules=Rules.INFINITE, dealt=0):
    return Review(read_round(notation, rules), dealt)


def test_a_perfect_round_was_decided_by_its_opening():
    study = review("2758913675421")
    assert (study.faults, study.regret, set(study.leaders)) == ([], None, {Side.X})
    assert "opening decided" in study.summary
    assert study.comment(0) == "X can force a win in 6 more."
    assert study.comment(11) == "O's oldest mark has to leave, and that opens X's line."
    assert study.comment(12) == "X completes a line."


def test_a_missed_block_is_a_blunder_in_a_round_that_was_lost_anyway():
    study = review("21538")
    assert set(study.leaders) == {Side.X}
    assert (study.regret, study.judgements[3]) == (3, Judgement(Grade.MISSED_BLOCK, 8))
    assert study.threat(3) == Threat(Side.X, 8, (2, 5, 8))
    assert study.comment(3) == "O had to block the bottom middle, where X can now win."
    assert study.summary == "X won. O would want move 4 back."


def test_a_centre_opening_gets_a_note_and_the_last_missed_block_is_the_regret():
    study = review("5463129548", Rules.MEMORY)
    assert study.judgements[0].grade is Grade.EVEN_OPENING and 0 not in study.faults
    assert (study.regret, study.judgements[8]) == (8, Judgement(Grade.MISSED_BLOCK, 8))


def test_a_missed_win_is_regretted_more_than_a_later_fault():
    study = review("142596")
    assert (study.regret, study.judgements[4]) == (4, Judgement(Grade.MISSED_WIN, 3))
    assert study.threat(4) == Threat(Side.X, 3, (1, 2, 3))
    assert study.comment(4) == "X could have won at once, in the top right."
    longer = review("1425879", Rules.INFINITE)
    assert longer.leaders[-1] is Side.O and (longer.faults[-1], longer.regret) == (6, 4)


def test_a_thrown_win_is_marked_with_the_better_move_and_the_reply():
    study = review("2758914")
    assert (study.faults, study.regret, study.better(6)) == ([6], 6, 3)
    assert study.comment(6) == "This lets O win in 3, where the top right would have won in 4."
    assert (study.threat(6).side, study.threat(6).line) == (Side.O, None)
    assert study.summary == "O had a forced win. X would want move 7 back."


def test_a_loser_with_no_fault_regrets_the_move_that_shortened_the_defence_most():
    study = review("21")
    assert (study.faults, study.regret) == ([], 1)
    assert study.better(1) in (7, 9)
    assert "could have held out longer" in study.comment(1)


def test_dealt_moves_are_not_judged():
    assert review("21538").faults == [3]
    study = review("21538", dealt=4)
    assert (study.faults, study.regret, study.better(3), study.threat(3)) == ([], None, None, None)
    assert {study.comment(index) for index in range(4)} == {"This move was dealt."}
    assert study.summary.startswith("The deal decided it")
    assert review("52", dealt=4).summary == "No move was played."


@pytest.mark.parametrize(
    ("notation", "rules", "summary"),
    [
        ("", Rules.INFINITE, "No move was played."),
        ("5", Rules.INFINITE, "Even at the last move, after no mistakes."),
        ("513746829", Rules.CLASSIC, "A tie, after no mistakes."),
    ],
)
def test_nothing_is_regretted_in_a_faultless_round_that_is_empty_even_or_tied(
    notation, rules, summary
):
    study = review(notation, rules)
    assert (study.regret, study.summary) == (None, summary)


@pytest.mark.parametrize("rules", Rules)
def test_any_round_opens_at_a_move_of_the_losers_and_each_move_has_one_sentence(rules):
    random = Random(5)
    for _ in range(150):
        round_ = Round.of(rules, random.choice(list(Side)))
        while not round_.position.is_over:
            round_ = round_.play(random.choice(round_.position.legal_moves))
        study = Review(round_)
        for index in range(len(round_.moves)):
            comment, free = study.comment(index), study.positions[index + 1].legal_moves
            assert len(comment) <= 90 and comment.count(".") == 1
            assert study.better(index) in (None, *free)
            assert (threat := study.threat(index)) is None or threat.cell in free
        if study.regret is not None:
            assert study.positions[study.regret].to_move is not round_.position.winner


@pytest.mark.slow
@pytest.mark.parametrize(
    ("rules", "rule", "live"),
    [(Rules.INFINITE, plain_solver.infinite, 66_682), (Rules.CLASSIC, plain_solver.classic, 4_520)],
)
def test_every_move_of_every_reachable_position_is_graded_as_a_plain_search_grades_it(
    rules, rule, live
):
    """Memory has Infinite's moves. A state is (the mover's cells, the other side's)."""
    plies, checked = plain_solver.solve(rule), 0

    def worth(state):
        return 0 if plies[state] is None else 1 if plies[state] % 2 else -1

    def is_lost(state):
        return plain_solver.has_line(state[1])

    for state in plies:
        if is_lost(state) or not rule(state):
            continue
        checked += 1
        free = [cell for cell in range(1, 10) if cell not in state[0] + state[1]]
        children = dict(zip(free, rule(state), strict=True))
        wins = {cell for cell, child in children.items() if is_lost(child)}
        safe = {cell for cell, child in children.items() if not any(map(is_lost, rule(child)))}
        holds = {cell for cell, child in children.items() if -worth(child) == worth(state)}
        x, o = (Marks(board_of(hand), hand) for hand in state)
        for cell in free:
            if wins:
                grade, better = (Grade.SOUND, {None}) if cell in wins else (Grade.MISSED_WIN, wins)
            elif safe and cell not in safe:
                grade, better = Grade.MISSED_BLOCK, safe
            elif cell in holds:
                grade, better = Grade.SOUND, {None}
            elif state == plain_solver.EMPTY:
                grade, better = Grade.EVEN_OPENING, {None}
            else:
                grade, better = Grade.MISTAKE, holds
            judgement = judge(Position(rules, x=x, o=o), cell)
            assert judgement.grade is grade and judgement.better in better, (state, cell)
    assert checked == live


def test_ten_thousand_moves_can_be_reviewed():
    study = review(("1234569" * 1429)[:10_000])
    assert len(study.positions) == len(study.leaders) == 10_001
    assert "O" in study.comment(9_999)
