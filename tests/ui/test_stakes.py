"""Dealt starts and the slip limit on the board screen, locally and against the computer."""

from itertools import pairwise

import pytest

from game.ai.deals import images
from game.ai.opponent import best_moves
from game.engine import Outcome, Side, evaluate
from game.match.events import Moved, Reason
from game.match.terms import Opening
from game.ui import loop, theme
from game.ui.theme import Ink
from tests.ui.layout import faults
from tests.ui.tour.arcade import wait_for_turn

EVEN_DEALS = 46
either_mode = pytest.mark.parametrize("mode", ["local", "computer"])


def begin(game, mode, rules="infinite", **settings):
    game.change(start=Opening.DEALT, **settings)
    game.click(mode, rules, "start")
    return game


def slip_pips(game, side=Side.X):
    """The diamonds and the crosses that are drawn on a side's half of the window."""
    art, canvas = game.app.screen.art, game.canvas
    drawn = [s.image for s in canvas.sprites if (s.x < art.size[0] / 2) == (side is Side.X)]
    kinds = (("diamond", 0.86 * 21, Ink.GOOD, 3), ("cross", 0.72 * 21, Ink.ALERT, 0))
    return tuple(drawn.count(art.icon(*kind).image) for kind in kinds)


@either_mode
def test_a_deal_is_seen_one_mark_at_a_time_and_takes_no_input(game, mode):
    begin(game, mode, "memory")
    steps = []
    for step in range(round(3 / loop.STEP)):
        if game.match.next_dealt and step % 20 == 0:
            assert "THE DEAL" in game.text
            game.key("1", "u", "h", "c")
        game.wait(loop.STEP)
        steps += [step] * (len(game.heard(Moved)) - len(steps))
    assert game.match.round.moves == game.match.deal and len(steps) == 4
    assert min(b - a for a, b in pairwise([0, *steps])) * loop.STEP > 2.5 * theme.DRAW_IN
    assert evaluate(game.match.position).outcome is Outcome.DRAW


@either_mode
def test_undo_stops_at_the_deal(game, mode):
    wait_for_turn(begin(game, mode))
    game.play(best_moves(game.match.position)[:1])
    wait_for_turn(game)
    game.key(*"uuuu")
    game.wait(3)
    assert game.match.round.moves == game.match.deal
    game.key("u")
    assert "nothing to undo" in game.text


def test_no_deal_repeats_until_all_have_come_across_modes_and_launches(launch):
    seen = []
    for mode in ("local", "computer"):
        game = begin(launch(), mode)
        for turn in range(EVEN_DEALS // 2):
            if turn:
                game.key("escape")
                game.click("reset")
            seen.append(min(images(game.match.deal)))
    assert len(set(seen)) == EVEN_DEALS


@either_mode
def test_the_card_counts_the_slips_down_and_the_last_loses_the_round(game, mode):
    wait_for_turn(begin(game, mode, "memory", slip_limit=3))
    while not game.match.must_pick:
        game.play(best_moves(game.match.position)[:1])
        wait_for_turn(game)
    for slips in range(3):
        assert slip_pips(game) == (3 - slips, slips) and not game.view.board.numbered
        assert ("One more loses." in game.text) == (slips == 2)
        game.wait(2 * theme.DOUBLE_PRESS)
        game.key(str(game.match.position.cells(Side.X)[-1]))
    assert slip_pips(game) == (0, 3)
    assert slip_pips(game, Side.O) == ((3, 0) if mode == "local" else (0, 0))
    assert (game.match.result.winner, game.match.result.reason) == (Side.O, Reason.SLIPS)
    assert "made too many slips." in game.text and "Pick again" not in game.text
    assert game.view.board.numbered
    game.wait(1)
    game.key("return")
    assert slip_pips(game) == (3, 0) and not game.view.board.numbered


@pytest.mark.parametrize("size", [(640, 480), (720, 1280)])
@pytest.mark.parametrize("limit", [1, 3, 9])
def test_the_fullest_card_has_room_for_its_slips(launch, size, limit):
    game = begin(launch(size=size), "local", "memory", slip_limit=limit, first_to=5)
    for pad in (game.plug(), game.plug()):
        pad.press("up")
    assert "Slips" in game.text and "Pad 2" in game.text and not list(faults(game.canvas))
