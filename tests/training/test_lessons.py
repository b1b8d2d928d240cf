"""What How to Play says, held against the solver."""

import pytest

from game.ai.causes import Cause, cause_of
from game.ai.coach import false_threats, threats
from game.ai.grades import Grade
from game.ai.opponent import best_moves
from game.ai.review import Review
from game.engine import Round, Side
from game.training.lesson import LESSONS


@pytest.mark.parametrize("lesson", LESSONS, ids=lambda lesson: lesson.rules.value)
def test_both_sides_play_soundly_and_the_player_wins_as_a_blocker_leaves(lesson):
    round_ = Round.of(lesson.rules, Side.X, lesson.moves)
    review = Review(round_)
    assert {each.grade for each in review.judgements} == {Grade.SOUND}
    assert set(review.leaders) == {Side.X}
    assert cause_of(round_)[0] is Cause.BLOCKER_LEFT
    for position, cell in list(zip(review.positions, round_.moves, strict=False))[4:]:
        assert cell in best_moves(position)


def test_the_infinite_lesson_shows_a_real_threat_a_false_one_and_a_weak_block():
    lesson = LESSONS[0]
    positions = list(Round.of(lesson.rules, Side.X, lesson.moves).positions())
    real, false, weak, _last = positions[-8::2]
    block, ignore, build, _win = lesson.moves[-7::2]
    _, false_line, weak_line, _ = (step.threat for step in lesson.steps)

    assert threats(real) == {block}
    assert (threats(false), false_threats(false)) == (set(), {false_line.cell})
    assert ignore not in false_line.line and false.cells(Side.O)[0] in false_line.line
    assert weak.cells(Side.O)[0] == weak_line.cell and build in weak_line.line
    assert positions[-1].lines == (weak_line.line,)
