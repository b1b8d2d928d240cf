"""The screens of Settings."""

import numpy as np
import pytest

from game.ui.scenes.menus.server import without_login


def test_a_name_takes_shortcut_keys_as_letters_and_is_remembered(launch):
    game = launch()
    game.key("f3")
    game.click("x_name")
    game.type("muh Zoë 1")
    game.key("return")
    game = launch()
    game.click("local", "start")
    assert "MUH ZOË 1 TO MOVE" in game.text


def test_a_name_that_is_too_long_is_stopped_with_a_reason(game):
    game.key("f3")
    game.click("x_name")
    game.type("a" * 13)
    assert "room for 12" in game.text


def test_high_contrast_applies_at_once(game):
    game.key("f3")
    game.click("high_contrast")
    assert np.all(game.picture()[:20] == 0)


def test_a_volume_is_set_by_its_meter_and_by_arrows_from_any_value(game):
    game.change(music_volume=35)
    game.key("f3")
    game.hover("music_volume")
    for key, volume in (("left", 30), ("right", 40), ("return", 50)):
        game.key(key)
        assert game.settings.music_volume == volume
    for across, volume in ((0.45, 100), (-0.45, 0), (0.05, 60)):
        game.click("music_volume", across=across)
        assert game.settings.music_volume == volume


def test_rebinding_swaps_keys_and_the_strip_shows_the_new_one(launch):
    game = launch()
    game.key("f3")
    game.click("keys", "undo")
    game.key("5")
    assert "can't be used" in game.text
    game.key("h")
    game = launch()
    game.change(first_to=None)
    game.click("local", "start")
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
    game.click("broker", "address")
    game.type("mqtts://broker.example")
    game.key("return")
    shown = ""
    for row, secret in (("user", "zebra"), ("password", "qu@x/ok")):
        game.click(row)
        game.type(secret)
        shown += game.text
        game.key("return")
    game.click("address")
    shown += game.text
    game.click("done", "strip:change_mode", "online", "internet")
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


def test_settings_and_the_set_up_step_through_the_same_turn_clocks(game):
    def one_lap(tile):
        return [game.click(tile) or game.settings.turn_clock for _ in range(8)]

    game.key("f3")
    in_settings = one_lap("turn_clock")
    game.key("escape")
    game.click("local", "more")
    assert in_settings == one_lap("option turn_clock") == [3, 5, 10, 15, 20, 30, 60, 0]
