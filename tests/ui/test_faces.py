"""A face reacts to what anyone can see, and gives nothing else away."""

import numpy as np

from game.engine import evaluate
from game.match.faces import Mood
from tests.ui.driver import SIX_MARKS
from tests.ui.tour.steps import start, win_rounds


def moods(game):
    return [card.mood for card in game.view.panels]


def cards(game):
    """The pixels on either side of the board."""
    game.wait(1)
    pixels = game.picture()
    return np.concatenate([pixels[: len(pixels) // 5], pixels[-len(pixels) // 5 :]])


def test_the_faces_follow_a_low_clock_the_result_and_match_point(game):
    calm = cards(start(game, first_to=2, turn_clock=5))
    assert moods(game) == [Mood.CALM, Mood.CALM]
    game.wait(1.1)
    assert moods(game) == [Mood.WORRIED, Mood.CALM]
    win_rounds(game, "X")
    assert moods(game) == [Mood.GLEEFUL, Mood.BEATEN]
    assert not np.array_equal(calm, cards(game))
    game.key("return")
    assert moods(game) == [Mood.SMUG, Mood.WORRIED]


def test_a_slip_looks_the_same_whichever_mark_was_the_oldest(launch):
    pictures = []
    for moves in (SIX_MARKS, "985721"):
        game = start(launch(), "memory")
        game.play(moves)
        game.key("5")
        game.wait(1.3)
        assert moods(game) == [Mood.WORRIED, Mood.SMUG]
        pictures.append(game.picture())
    assert np.array_equal(*pictures)


def test_the_faces_do_not_know_who_is_winning(game):
    outcomes, pictures = set(), []
    for moves in ("51", "52"):
        start(game).play(moves)
        outcomes.add(evaluate(game.match.position).outcome)
        pictures.append(cards(game))
        assert moods(game) == [Mood.CALM, Mood.CALM]
        game.key("m")
    assert len(outcomes) == 2 and np.array_equal(*pictures)
