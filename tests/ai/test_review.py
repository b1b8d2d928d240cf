from random import Random

import pytest

from benchmarks import plain_solver
from game.ai.grades import Grade, Judgement, judge
from game.ai.review import Retry, Review, Threat
from game.engine import Outcome, Position, Round, Rules, Side, evaluate, read_round
from game.engine.bitboard import board_of
from game.engine.position import Marks
from game.match.match import Match
from game.match.modes.standard import MARKS, standard_view
from game.training.commentary import Commentary


def review(notation, rules=Rules.INFINITE, dealt=0):
    return Review(read_round(notation, rules), dealt)


def words(study, you=None):
    return Commentary(study, ("Ann", "Bob"), you)


def test_a_perfect_round_was_decided_by_its_opening():
    study = review("2758913675421")
    assert (study.faults, study.regret, set(study.leaders)) == ([], None, {Side.X})
    assert (
        words(study).summary()
        == "Bob's blocking mark had to leave. Ann had a sure win from the start."
    )
    assert [words(study, Side.O).comment(step) for step in (0, 1, 12, 13)] == [
        "Ann moves first.",
        "Ann can win in 6 moves.",
        "Your blocking mark had to leave.",
        "Ann made three in a row.",
    ]


@pytest.mark.parametrize(
    ("notation", "loser", "index"), [("21538", Side.O, 3), ("O:457198623", Side.X, 7)]
)
def test_a_missed_block_is_not_blamed_in_a_round_that_was_lost_anyway(notation, loser, index):
    study = review(notation)
    assert (study.regret, study.key_move, set(study.leaders)) == (None, index, {loser.other})
    assert study.judgements[index] == Judgement(Grade.ALREADY_LOST, int(notation[-1]))
    assert study.threat(index)[:2] == (loser.other, int(notation[-1]))
    assert words(study, loser).comment(index + 1) == (
        "You didn't block, but blocking would only have made the round last longer."
    )
    assert words(study, loser.other).summary().endswith("block. You had a sure win from the start.")
    assert study.retry(loser, index + 1) == Retry(index, was_lost=True, has_chance=False)


def test_the_regret_is_the_last_chance_and_a_retry_from_later_goes_back_to_it():
    study = review("52139")  # O's edge loses, and the block in 9 would only have lasted longer
    assert study.judgements[0].grade is Grade.EVEN_OPENING
    assert (study.faults, study.regret) == ([1], 1)
    assert words(study, Side.O).summary() == "You missed the block. Your last chance was move 2."
    assert words(study).summary() == "Bob missed the block. Bob's last chance was move 2."
    assert study.retry(Side.O, 2) == Retry(1, was_lost=False, has_chance=True)
    assert study.retry(Side.O, 5) == Retry(1, was_lost=True, has_chance=True)


def test_a_missed_win_is_regretted_more_than_a_later_fault():
    study = review("142596")
    assert (study.regret, study.judgements[4]) == (4, Judgement(Grade.MISSED_WIN, 3))
    assert study.threat(4) == Threat(Side.X, 3, (1, 2, 3))
    assert words(study).comment(5) == "Ann could have won by playing on the star."
    assert words(study, Side.X).summary() == "You missed a win."
    longer = review("142583691", Rules.INFINITE)
    assert longer.leaders[-1] is Side.O and (longer.faults[-1], longer.regret) == (8, 4)


def test_review_opens_with_the_boards_account_and_then_gives_the_turning_point():
    study, reason = review("5219734"), "Bob blocked the wrong line: its oldest mark was leaving."
    assert words(study).summary() == f"{reason} Bob's last chance was move 2."
    assert words(study).comment(6) == reason


def test_a_thrown_win_is_marked_with_the_better_move_and_the_reply():
    study = review("2758914")
    assert (study.faults, study.regret, study.judgements[6].better) == ([6], 6, 3)
    assert words(study).comment(7) == "The star would have won in 4 moves. Bob can win in 3 moves."
    assert (study.threat(6).side, study.threat(6).line) == (Side.O, None)


def test_a_move_that_only_shortened_the_defence_is_not_regretted():
    study = review("21")
    assert (study.faults, study.regret, study.judgements[1].better) == ([], None, None)


def test_dealt_moves_are_not_judged_nor_retried():
    assert review("52139").faults == [1]
    study = review("52139", dealt=4)
    assert (study.faults, study.regret, study.threat(3)) == ([], None, None)
    assert {words(study).comment(step + 1) for step in range(4)} == {"The game made this move."}
    assert study.retry(Side.O, 2) == Retry(4, was_lost=True, has_chance=False)
    assert words(review("52", dealt=4)).summary() == "No move was played."


@pytest.mark.parametrize(
    ("notation", "rules", "summary"),
    [
        ("", Rules.INFINITE, "No move was played."),
        ("5", Rules.INFINITE, "Nobody was winning at the end."),
        ("513746829", Rules.CLASSIC, "It was a tie."),
    ],
)
def test_nothing_is_regretted_in_a_faultless_round_that_is_empty_even_or_tied(
    notation, rules, summary
):
    study = review(notation, rules)
    assert (study.regret, words(study).summary()) == (None, summary)


def test_a_name_stays_text():
    assert Commentary(review("2"), ("{move}", "O"), None).comment(0) == "{move} moves first."


@pytest.mark.parametrize("rules", Rules)
def test_in_any_round_no_lost_move_is_blamed_and_no_retry_is_lost_without_saying_so(rules):
    random = Random(5)
    for _ in range(150):
        round_ = Round.of(rules, random.choice(list(Side)))
        while not round_.position.is_over:
            round_ = round_.play(random.choice(round_.position.legal_moves))
        study, match = Review(round_), Match(rules)
        match.start(round_.starter)
        for cell in round_.moves:
            match.play(match.to_move, cell)
        if round_.position.winner:
            note = standard_view(match, MARKS, Side.O).note
            assert Commentary(study, ("X", "O"), Side.O).summary().startswith(note) and note
        can_hold = [at for at in study.positions[:-1] if evaluate(at).outcome is not Outcome.LOSS]
        assert all(study.positions[index] in can_hold for index in study.faults)
        for index, (_, better) in enumerate(study.judgements):
            comment, free = words(study).comment(index + 1), study.positions[index + 1].legal_moves
            assert len(comment) <= 90 and better in (None, *free)
            assert better or "the star" not in comment.lower()
            assert (threat := study.threat(index)) is None or threat.cell in free
            for side in Side:
                retry = study.retry(side, index)
                start = study.positions[retry.plies]
                assert start.to_move is side and (start in can_hold) == retry.has_chance
                assert retry.has_chance == any(at.to_move is side for at in can_hold)
                assert retry.has_chance or retry.was_lost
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
                grade, better = Grade.ALREADY_LOST if worth(state) < 0 else Grade.MISSED_BLOCK, safe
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
    assert "Bob" in words(study).comment(10_000)
