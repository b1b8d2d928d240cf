"""An offline match as time passes: replies, the countdown, the clock and undo."""

from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.ai.opponent import Level, Opponent
from game.engine import Rules, Side, write_round
from game.match.events import Lifted, Moved, Reason
from game.match.match import TIE_SECONDS, Match, Refused
from game.match.referee import Referee

X, O = Side  # noqa: E741


class Scripted:
    def __init__(self, moves):
        self.cells = map(int, moves)

    def choose(self, position):
        return next(self.cells)


def table_for(replies=None, rules=Rules.INFINITE, **timers):
    """Two people, or a person against a computer that makes these replies."""
    return Referee(Match(rules), {} if replies is None else {O: Scripted(replies)}, **timers)


def wait(referee, seconds):
    for _ in range(round(seconds * 60)):
        referee.update(1 / 60)


def choose(referee, cells):
    """Each choice is followed by long enough for a reply."""
    for cell in cells:
        referee.choose(int(cell))
        wait(referee, 0.8)
    return referee


def moves(referee):
    return write_round(referee.match.round)


def test_two_people_move_in_turn_and_nothing_hurries_them():
    referee = table_for(countdown=True)
    wait(referee, 60)
    assert moves(choose(referee, "51")) == "51"


def test_the_computer_replies_after_half_a_second_and_cannot_be_moved_for():
    referee = table_for("1")
    referee.choose(5)
    wait(referee, 0.45)
    with pytest.raises(Refused, match="not your turn"):
        referee.choose(2)
    wait(referee, 0.1)
    assert moves(referee) == "51"


def test_in_memory_the_computer_is_seen_to_lift_its_mark_before_it_moves():
    referee, heard = choose(table_for("7816", Rules.MEMORY), "2592"), []
    referee.choose(3)
    referee.match.listen(heard.append)
    wait(referee, 0.5)
    assert heard == [Lifted(O, 7)]
    wait(referee, 0.3)
    assert heard == [Lifted(O, 7), Moved(O, 6, 7)]


def test_a_won_round_waits_and_the_computer_opens_the_next():
    referee = choose(table_for("459"), "123")
    wait(referee, 60)
    with pytest.raises(Refused, match="round over"):
        referee.choose(9)
    referee.match.next_round()
    wait(referee, 0.8)
    assert moves(referee) == "O:9"


def test_a_tie_is_shown_and_then_clears_itself():
    referee = choose(table_for(rules=Rules.CLASSIC), "12354687")
    referee.choose(9)
    wait(referee, TIE_SECONDS - 0.1)
    assert referee.match.result.reason is Reason.FULL
    wait(referee, 0.2)
    assert moves(referee) == "O:"


def test_the_computer_opens_after_a_five_second_countdown():
    referee = table_for("5", countdown=True)
    wait(referee, 4.9)
    assert (moves(referee), referee.countdown_left) == ("", pytest.approx(0.1))
    wait(referee, 0.2)
    assert (moves(referee), referee.countdown_left) == ("O:5", None)


def test_with_the_countdown_off_the_computer_opens_only_when_asked():
    referee = table_for("5")
    wait(referee, 60)
    assert moves(referee) == ""
    referee.cede_opening()
    assert moves(referee) == "O:5"


def test_only_the_opening_can_be_ceded():
    referee = choose(table_for("1", countdown=True), "5")
    referee.cede_opening()
    wait(referee, 60)
    assert moves(referee) == "51"


def test_undo_takes_back_one_move_between_people_and_nothing_from_an_empty_board():
    referee, seen = choose(table_for(), "51"), []
    for _ in range(3):
        referee.undo()
        seen.append((moves(referee), referee.can_undo))
    assert seen == [("5", True), ("", False), ("", False)]


@pytest.mark.parametrize(
    ("replies", "cells", "kept"),
    [("45", "12", "14"), ("45", "123", "1425"), ("456", "129", "1425")],
)
def test_undo_returns_to_the_players_turn_with_the_score_put_right(replies, cells, kept):
    referee = choose(table_for(replies), cells)
    referee.undo()
    wait(referee, 5)
    assert (moves(referee), referee.match.score) == (kept, {X: 0, O: 0})


@pytest.mark.parametrize(("cells", "assisted"), [("5", True), ("", False)])
def test_only_an_undo_that_takes_something_back_makes_a_round_assisted(cells, assisted):
    referee = choose(table_for(), cells)
    referee.undo()
    assert referee.match.assisted is assisted


def test_undo_while_the_computer_thinks_cancels_its_reply():
    referee = table_for("1")
    referee.choose(5)
    referee.undo()
    wait(referee, 5)
    assert moves(referee) == ""


def test_undo_gives_a_ceded_opening_back_with_no_countdown_until_the_next_game():
    referee = table_for("5", countdown=True)
    wait(referee, 6)
    referee.undo()
    wait(referee, 60)
    assert (moves(referee), referee.countdown_left) == ("", None)
    referee.match.reset()
    assert referee.countdown_left == 5


def test_an_opening_that_was_the_computers_by_right_cannot_be_undone():
    referee = table_for("5")
    referee.match.start(O)
    wait(referee, 1)
    referee.undo()
    assert (moves(referee), referee.can_undo) == ("O:5", False)


def test_running_out_of_time_loses_the_round_and_undo_returns_to_that_turn():
    referee = table_for(turn_seconds=3)
    wait(referee, 2.9)
    referee.choose(5)
    wait(referee, 3.1)
    assert (referee.match.result.winner, referee.match.result.reason) == (X, Reason.TIME)
    referee.undo()
    assert (moves(referee), referee.match.score[X], referee.clock_left) == ("5", 0, 3)


def test_neither_a_slip_nor_a_lift_winds_the_clock_back():
    referee = choose(table_for(rules=Rules.MEMORY, turn_seconds=3), "275891" + "52")
    assert referee.clock_left == pytest.approx(3 - 3 * 0.8)


def test_the_clock_does_not_run_during_the_countdown():
    referee = table_for("5", countdown=True, turn_seconds=3)
    wait(referee, 6)
    assert (moves(referee), referee.match.result) == ("O:5", None)


def test_switching_the_clock_on_in_a_long_turn_gives_the_whole_time():
    referee = table_for()
    wait(referee, 60)
    referee.set_timers(False, 3)
    assert referee.clock_left == 3


@given(st.sampled_from(Rules), st.randoms(use_true_random=True))
def test_whatever_a_player_does_the_score_is_the_rounds_that_stand(rules, random):
    match = Match(rules)
    referee = Referee(match, {O: Opponent(Level.ROOKIE, Random(0))}, countdown=True, turn_seconds=9)
    earlier = []
    for _ in range(200):
        if random.random() < 0.1 and referee.can_undo:
            referee.undo()
            assert referee.person_to_move
        elif match.result and match.result.winner:
            earlier.append(match.result.winner)
            match.next_round()
        elif referee.person_to_move and random.random() < 0.7:
            legal = match.position.legal_moves
            referee.choose(match.position.oldest if match.must_pick else random.choice(legal))
        else:
            referee.update(random.choice([0.4, 1, 6]))
        winners = [*earlier, match.result and match.result.winner]
        assert match.score == {side: winners.count(side) for side in Side}
