"""In Memory, a mark can be dragged to its new cell."""

import pygame
import pytest

from game.engine import Side
from game.match.events import Lifted, Moved, Slipped
from tests.ui.driver import PERFECT_ROUND


@pytest.fixture
def game(launch):
    """X is to move, and holds 2, 5 and 9 from the oldest on. 3, 4 and 6 are empty."""
    game = launch()
    game.click("local", "memory", "start")
    game.play(PERFECT_ROUND[:6])
    game.wait(1)
    game.events.clear()
    return game


def carry(game, start, end):
    game.post(pygame.MOUSEBUTTONDOWN, pos=game.pixel_of(start), button=1)
    game.hover(end)


def let_go(game, control):
    game.post(pygame.MOUSEBUTTONUP, pos=game.pixel_of(control), button=1)


def test_the_oldest_mark_follows_the_pointer_and_moves_where_it_is_let_go(game):
    game.click("cell 2")
    game.hover("cell 4")
    pointed_at = game.picture("cell 4").mean()
    carry(game, "cell 2", "cell 4")
    assert game.picture("cell 4").mean() > pointed_at + 5
    let_go(game, "cell 4")
    assert game.events == [Lifted(Side.X, 2), Moved(Side.X, 4, 2)]


@pytest.mark.parametrize("place", ["cell 2", "cell 7", "strip:change_mode"])
def test_a_mark_let_go_anywhere_but_on_an_empty_cell_stays_picked(game, place):
    carry(game, "cell 2", place)
    let_go(game, place)
    assert game.events == [Lifted(Side.X, 2)]
    game.click("cell 6")
    assert game.events[-1] == Moved(Side.X, 6, 2)


def test_dragging_another_mark_is_one_slip(game):
    carry(game, "cell 5", "cell 4")
    let_go(game, "cell 4")
    assert game.events == [Slipped(Side.X, 5)]


def test_a_move_by_key_ends_the_drag(game):
    carry(game, "cell 2", "cell 4")
    game.key("6", "7")
    let_go(game, "cell 4")
    assert game.events[-2:] == [Moved(Side.X, 6, 2), Lifted(Side.O, 7)]
