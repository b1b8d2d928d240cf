"""What a new player meets: few questions, a tip as the twist bites, and why a round ended."""

import pytest

from game.ai.opponent import Level
from game.engine import Rules, Side
from game.match.events import Moved, Slipped
from game.match.tips import TIMES_TO_LEARN
from game.ui import theme
from game.ui.scenes.playing.result import LINE_SECONDS
from game.ui.theme import SIDE_INK
from game.ui.widgets.arena import arena
from game.ui.widgets.board import cell_box
from tests.ui.driver import PERFECT_ROUND, SIX_MARKS
from tests.ui.tour.steps import start


def offered(game, prefix):
    ids = (control.id for control in game.canvas.controls)
    return [each.removeprefix(prefix) for each in ids if each.startswith(prefix)]


def test_a_new_player_gets_a_match_to_three_and_the_adaptive_level(game):
    game.click("local", "start")
    assert (game.match.rules, game.match.first_to) == (Rules.INFINITE, 3)
    game.key("m")
    game.click("computer", "start")
    assert (game.app.scene.mode.seating.level, game.match.first_to) == (Level.ADAPTIVE, 3)
    assert [card.name for card in game.view.panels] == ["You", "Adaptive"]


@pytest.mark.parametrize("mode", ["local", "computer"])
def test_an_option_is_behind_more_until_it_is_changed(launch, mode):
    game = launch()
    game.click(mode, "memory")
    assert offered(game, "option ") == ["first_to"]
    game.click("more")
    assert offered(game, "option ") == ["first_to", "start", "slip_limit", "turn_clock"]
    game.click("option slip_limit", "more")
    assert offered(game, "option ") == ["first_to", "slip_limit"]
    game = launch()
    game.click(mode, "option slip_limit", across=-0.45)
    assert game.settings.slip_limit is None
    assert "slip_limit" in offered(game, "option ")  # it does not vanish under the pointer


def test_only_the_first_round_against_the_computer_gives_fifteen_seconds_to_open(game):
    start(game).play("14253")
    game.key("m")
    start(game, mode="computer").wait(14.8)
    assert game.moves == ""
    game.wait(0.3)
    assert [move.side for move in game.heard(Moved)[5:]] == [Side.O]
    game.change(turn_clock=3)
    game.wait(3.8)
    game.change(turn_clock=0)
    game.key("return")
    assert (game.match.to_move, game.view.panels[1].clock) == (Side.X, 5)


@pytest.mark.parametrize(
    ("rules", "moves", "tip"),
    [
        ("infinite", SIX_MARKS, "The blinking mark is the oldest."),
        ("infinite", "1527643", "No win: the oldest mark of that row had to leave."),
        ("memory", "", "Remember the order of your marks."),
    ],
)
def test_a_tip_comes_when_it_matters_and_stops_for_good_once_learned(launch, rules, moves, tip):
    def is_shown():
        start(game, rules)
        for cell in moves:
            assert tip not in game.text
            game.play(cell)
        game.wait(0.1)
        text = game.text
        game.key("m")
        return tip in text

    game = launch()
    assert is_shown()
    game = launch()
    assert [is_shown() for _ in range(TIMES_TO_LEARN)] == [True] * (TIMES_TO_LEARN - 1) + [False]
    game = launch()
    assert not is_shown()


@pytest.mark.parametrize(
    ("rules", "moves", "why", "cell"),
    [
        ("infinite", PERFECT_ROUND, "Tom's blocking mark had to leave.", 1),
        ("infinite", "14253", "Tom missed the block.", 3),
        ("infinite", "142596", "Ann missed a win.", 3),
        ("classic", "1259734", "Tom couldn't block two lines at once.", 4),
    ],
)
def test_a_round_ends_with_its_cause_by_name_and_the_cell_marked(game, rules, moves, why, cell):
    start(game, rules, x_name="Ann", o_name="Tom").play(moves)
    assert why in game.text
    canvas, loser = game.canvas, game.match.result.winner.other
    box = cell_box(arena(canvas).board, cell)
    ring = canvas.art.icon("dashed-ring", 0.94 * box.width, SIDE_INK[loser], 3).image
    (sprite,) = (each for each in canvas.sprites if each.image is ring)
    middle = ring.get_rect(topleft=(sprite.x, sprite.y)).center
    assert middle == pytest.approx(canvas.to_pixels(box.x, box.y), abs=2)


def test_a_click_on_new_here_opens_how_to_play(game):
    game.click("new here")
    game.key("4")
    assert "play on the star" in game.text


def test_the_pause_menu_leads_to_the_main_screen_and_says_which_button_quits(game):
    start(game).key("escape")
    assert game.label_of("quit") == "Quit to Desktop"
    game.click("change_mode")
    assert game.is_on_main_screen and game.app.router.running


def test_cancel_after_u_leaves_a_won_match_won(game):
    start(game, first_to=1).play("14253")
    game.key("u")
    assert game.label_of("dismiss") == "Cancel"
    game.click("dismiss")
    assert (game.moves, game.match.champion) == ("14253", Side.X)


@pytest.mark.parametrize(("first_to", "is_helped"), [(1, False), (3, False), (None, True)])
def test_two_players_get_hints_only_in_an_endless_match(game, first_to, is_helped):
    start(game, first_to=first_to).play(SIX_MARKS)
    game.key("h", "l")
    board = game.view.board
    signs = board.star, board.tags, game.match.assisted, "hint" in offered(game, "strip:")
    assert [bool(sign) for sign in signs] == [is_helped] * 4


def test_a_doubled_key_is_one_slip(game):
    start(game, "memory").play(SIX_MARKS)
    game.key("5")
    game.wait(0.15)
    game.key("5")
    assert len(game.heard(Slipped)) == 1
    game.wait(theme.DOUBLE_PRESS)
    game.key("5", "9")
    assert [slip.cell for slip in game.heard(Slipped)] == [5, 5, 9]


@pytest.mark.parametrize("screen", ["local", "computer", "online", "puzzles", "strip:settings"])
def test_a_menu_prompts_neither_choose_nor_a_back_that_is_change_mode(game, screen):
    assert "choose" not in offered(game, "strip:")
    game.find(screen).press()
    prompts = offered(game, "strip:")
    assert "change_mode" in prompts and not {"choose", "back"} & set(prompts)
    game.key("escape")
    assert game.is_on_main_screen


def test_back_is_prompted_where_it_leads_elsewhere(game):
    game.click("strip:settings", "keys", "strip:back")
    assert game.find("keys")


def test_the_result_prompts_neither_undo_nor_pause_and_both_keys_work(game):
    start(game, first_to=1).play("14253")
    game.wait(LINE_SECONDS + 0.1)
    assert offered(game, "strip:") == ["reset", "change_mode"]
    game.key("escape")
    assert "PAUSED" in game.text
    game.key("escape", "u")
    game.click("yes")
    assert game.moves == "1425"


def test_slips_that_cost_nothing_are_not_counted_before_the_first(game):
    start(game, "memory").play(SIX_MARKS)
    assert "Slips" not in game.text
    game.key("5")
    assert game.text.count("Slips") == 1
