"""Real browsers as the controllers of a party in the game's real window, on a private network."""

import pytest

from tests.desktop import eventually, game_command
from tests.phones.browser import SIZES
from tests.phones.test_browsers import Home

pytestmark = pytest.mark.slow


def test_two_phones_and_the_keyboard_play_a_party_through_a_drop(tmp_path):
    with Home(tmp_path) as home:
        ann, cat = home.phone("chromium"), home.phone("webkit")
        settings = "[settings]\no_name = Bob\nfirst_to = 2\n"
        (tmp_path / "settings.ini").write_text(settings, encoding="utf-8")
        command = game_command(tmp_path, "--size", "1280x720")
        game = home.computer.start(*command, env=home.desktop.env)
        game.expect("ready")
        home.desktop.key("Return")
        assert not home.computer.run("ss", "-Hantu")
        home.desktop.key(*["Up"] * 3, *["Right"] * 3, "Return")
        url = game.expect("hosting")["url"]
        assert eventually(home.scan) == url

        ann.join(url, "Ann")
        cat.join(url, "<b>Cat</b>")
        cat.sees("You're in, <b>Cat</b>")
        home.desktop.key("Return", "Return")
        started = game.expect("round_started")
        assert (started["x"], started["o"]) == ("Ann", "Bob")

        def play(cells, *movers):
            for ply, cell in enumerate(cells):
                movers[ply % 2](cell)
                assert game.expect("moved")["cell"] == int(cell)

        cat.sees("You play the winner")
        cat.touch(9)
        play("14253", ann.tap, home.desktop.key)
        cat.sees("You are up next")
        cat.press("Next Round")
        assert game.expect("round_started")["o"] == "<b>Cat</b>"
        play("14", cat.tap, ann.tap)
        for size in SIZES:
            ann.resize(*size)
            assert ann.misfits() == []

        cat.driver.get("about:blank")
        play("25", home.desktop.key, ann.tap)
        cat.driver.get(url)
        play("96", cat.tap, ann.tap)
        assert game.expect("match_over")["winner"] == "Ann"
        cat.sees("Ann wins the party")
        cat.press("Rematch")
        assert game.expect("round_started")["x"] != "Ann"


def test_the_standings_of_eight_long_names_fit_a_phone(tmp_path):
    names = ["W" * 11 + letter for letter in "ABCDEFGH"]
    with Home(tmp_path) as home:
        phone = home.phone("chromium")
        options = "--size", "1280x720", "--mode", "local", "--players", ",".join(names)
        game = home.computer.start(*game_command(tmp_path, *options), env=home.desktop.env)
        game.expect("round_started")
        home.desktop.key("Escape", "Down", "Return", "Right", "Return")
        phone.join(game.expect("hosting")["url"], names[0])
        home.desktop.key("Return", "Return", *"14253")
        phone.sees("Next Round")
        for size in SIZES:
            phone.resize(*size)
            assert phone.misfits() == []
            assert phone.find("#board").size["width"] >= 3 * 44
