"""Rounds as people write and paste them."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.engine import IllegalMove, NotationError, Round, Side, read_round, write_round
from game.engine.notation import MAX_CHARACTERS, MAX_MOVES


@pytest.mark.parametrize(
    "text",
    [
        "2758",
        "X:2758",
        "x: 2 7 5 8",
        "2,7, 5,8,",
        "2-7-5-8",
        "2\u20137\u20145\u22128",
        "\ufeff 27\u00a058\r\n",
        "\u201c2758\u201d",
        "\uff38\uff1a\uff12\uff17\uff15\uff18",
    ],
)
def test_every_usual_spelling_is_the_same_round(text):
    assert read_round(text) == Round.of(moves=[2, 7, 5, 8])


@pytest.mark.parametrize(
    ("text", "written"), [("", ""), ("x:5 1", "51"), ("o:", "O:"), ("o : 5-1", "O:51")]
)
def test_only_a_round_that_o_started_is_written_with_a_prefix(text, written):
    assert write_round(read_round(text)) == written


def test_the_prefix_gives_o_the_first_mark():
    assert read_round("O:51").position.owner(5) is Side.O


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("2 7 0", "move 3: '0' is not a cell"),
        ("O:2a", "move 2: 'a' is not a cell"),
        ("2 O:7", "move 2: 'O' is not a cell"),
        ("1.5", r"move 2: '\.' is not a cell"),
        ("\x1b[2J", r"move 1: '\\x1b' is not a cell"),
    ],
)
def test_text_that_is_not_a_round_names_the_move_and_the_character(text, message):
    with pytest.raises(NotationError, match=message):
        read_round(text)


def test_a_round_that_breaks_the_rules_is_another_kind_of_error():
    with pytest.raises(IllegalMove, match="move 7: cell 2 still holds"):
        read_round("2758912")


def test_the_longest_round_is_read_and_anything_longer_is_refused():
    endless = "1234569" * MAX_MOVES
    assert len(read_round(endless[:MAX_MOVES]).moves) == MAX_MOVES
    with pytest.raises(NotationError, match="longer than 10,000 moves"):
        read_round(endless[: MAX_MOVES + 1])
    with pytest.raises(NotationError, match="longer than 100,000 characters"):
        read_round(" " * (MAX_CHARACTERS + 1))


@given(st.text() | st.text("123456789oxOX:, -", max_size=8))
@pytest.mark.slow
def test_any_text_is_either_refused_in_one_line_or_survives_being_written(text):
    try:
        round_ = read_round(text)
    except (NotationError, IllegalMove) as error:
        assert str(error).isprintable()
    else:
        assert read_round(write_round(round_)) == round_
