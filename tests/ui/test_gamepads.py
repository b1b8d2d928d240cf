"""Gamepads and the pointer."""

import pygame

from game.engine import Side


def test_a_gamepad_plays_from_the_main_screen_with_one_mark_for_one_press(game):
    game.plug().press("a", "a", "a", "left", "a")
    assert game.moves == "54"
    assert "taken" not in game.text


def test_a_stick_moves_the_cursor_once_for_each_push(game):
    pad = game.plug()
    pad.press("a", "a", "left")
    for share in (0.3, 0.7, 0.55, 0.9, 0):
        pad.tilt(0, share)
    assert game.focus == "cell 5"


def test_a_pad_with_no_mapping_is_read_as_a_joystick(game, monkeypatch):
    monkeypatch.setattr("game.ui.input.gamepads.controller.is_controller", lambda index: False)
    game.plug().press("a", "a", "a")
    assert game.moves == "5"


def test_prompts_follow_the_device_last_used(game):
    game.plug().press("a", "a")
    assert "Start Pause" in game.text
    game.key("up")
    assert "Esc Pause" in game.text


def test_with_two_pads_the_waiting_player_cannot_move_and_replugging_keeps_the_sides(game):
    x, o = game.plug(), game.plug()
    x.press("a", "a")
    o.press("left", "rightshoulder", "a")
    assert (game.moves, game.focus) == ("", "cell 5")
    assert "other gamepad" in game.text
    x.press("a")
    x.unplug()
    assert "unplugged" in game.text
    x = game.plug()
    x.press("a", "up", "a")
    assert game.moves == "5"
    o.press("up", "a")
    assert game.match.position.owner(2) is Side.O


def test_a_gamepad_types_a_game_id(game):
    game.click("online")
    pad = game.plug()
    pad.press("right")
    digit = game.focus.removeprefix("digit ")
    pad.press("a", "a", "x", "a", "a", "a")
    assert digit * 4 in game.text.split()
    assert game.focus == "join"


def test_the_pointer_hides_while_idle(game):
    game.hover("arcade")
    game.wait(3)
    assert not pygame.mouse.get_visible()
    game.hover("puzzles")
    assert pygame.mouse.get_visible()
