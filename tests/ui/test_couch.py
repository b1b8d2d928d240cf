"""Gamepads, the pointer and Settings."""

import numpy as np
import pygame
import pytest

from game.engine import Side
from game.ui.scenes.menus.server import without_login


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
    game.click("Play Online")
    pad = game.plug()
    pad.press("down", "down")
    digit = game.focus.removeprefix("digit ")
    pad.press("a", "a", "x", "a", "a", "a")
    assert digit * 4 in game.text.split()
    assert game.focus == "join"


def test_the_pointer_hides_while_idle(game):
    game.hover("Arcade")
    game.wait(3)
    assert not pygame.mouse.get_visible()
    game.hover("Puzzles")
    assert pygame.mouse.get_visible()


def test_a_name_takes_shortcut_keys_as_letters_and_is_remembered(launch):
    game = launch()
    game.key("f3")
    game.click("Your name")
    game.type("muh Zoë 1")
    game.key("return")
    game = launch()
    game.click("Play Locally", "Start")
    assert "MUH ZOË 1 TO MOVE" in game.text


def test_a_name_that_is_too_long_is_stopped_with_a_reason(game):
    game.key("f3")
    game.click("Your name")
    game.type("a" * 13)
    assert "room for 12" in game.text


def test_high_contrast_applies_at_once(game):
    game.key("f3")
    game.click("High contrast")
    assert np.all(game.picture()[:20] == 0)


def test_rebinding_swaps_keys_and_the_strip_shows_the_new_one(launch):
    game = launch()
    game.key("f3")
    game.click("Keys", "Undo")
    game.key("5")
    assert "can't be bound" in game.text
    game.key("h")
    game = launch()
    game.click("Play Locally", "Start")
    assert "H Undo U Hint" in game.text
    game.key("5", "h")
    assert game.moves == ""


def test_a_bad_setting_is_named_on_the_screen(launch, tmp_path):
    game = launch()
    game.change(music_volume=30)
    game.app.close()
    path = tmp_path / "settings.ini"
    path.write_text(path.read_text().replace("= 30", "= loud"))
    game = launch()
    game.wait(0.1)
    assert "music_volume" in game.text


def test_a_brokers_login_is_kept_and_never_shown(game):
    game.key("f3")
    game.click("Internet server", "Address")
    game.type("mqtts://broker.example")
    game.key("return")
    shown = ""
    for row, secret in (("User name", "zebra"), ("Password", "qu@x/ok")):
        game.click(row)
        game.type(secret)
        shown += game.text
        game.key("return")
    game.click("Address")
    shown += game.text
    game.click("Done", "strip:change_mode", "Play Online")
    shown += game.text
    assert game.settings.broker == "mqtts://zebra:qu%40x%2Fok@broker.example:8883"
    assert "broker.example" in game.text
    assert "zebra" not in shown
    assert "qu@" not in shown


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("mqtts://a.example:8883", "mqtts://a.example:8883"),
        ("wss://[::1]:443/mqtt", "wss://[::1]:443/mqtt"),
        ("mqtt://ann:pw", "mqtt://••••••"),
        ("mqtt://ann:p@w@a.example", "mqtt://•••••••@a.example"),
        ("ann:pw@a.example", "••••••@a.example"),
    ],
)
def test_a_login_typed_into_the_address_is_hidden(typed, shown):
    assert without_login(typed) == shown
