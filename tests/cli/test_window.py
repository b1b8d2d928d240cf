"""The game as a process, in a real window, played by a real pointer and real keys."""

import signal
import subprocess
import sys
import time

import pytest

from game.engine import Rules
from game.storage.store import Store
from tests.desktop import Desktop, eventually, game_command
from tests.namespaces import Network, Program
from tests.net.mosquitto import Mosquitto
from tests.programs import require

ROUND = "2758913675421"


def start_and_be_ready(desktop):
    desktop.key("Return")
    time.sleep(2)  # a second press that comes at once is taken for a slip, and ignored
    desktop.key("Return")


@pytest.fixture
def desktop():
    with Desktop() as started:
        yield started


def test_a_round_is_played_from_the_main_screen_by_keys_and_mouse(desktop, tmp_path):
    with Program(*game_command(tmp_path, "--size", "960x540"), env=desktop.env) as game:
        game.expect("ready")
        desktop.key("Return", "Return")
        game.expect("round_started")
        for ply, cell in enumerate(ROUND):
            (desktop.key if ply % 2 else desktop.click_cell)(cell)
            assert game.expect("moved")["cell"] == int(cell)
        game.expect("round_over")
        desktop.key("u")
        game.expect("undone")
        game.process.send_signal(signal.SIGTERM)
        assert game.finish() == 0
    assert game.events[:3] == [
        {"event": "ready"},
        {"event": "round_started", "starter": "X", "rules": "infinite"}
        | {"x": "Player 1", "o": "Player 2", "dealt": 0},
        {"event": "moved", "side": "X", "cell": 2, "vacated": None},
    ]
    assert game.events[-3:] == [
        {"event": "moved", "side": "X", "cell": 1, "vacated": 3},
        {"event": "round_over", "moves": ROUND, "winner": "X", "reason": "line"},
        {"event": "undone", "moves": ROUND[:-1]},
    ]


def test_fullscreen_is_remembered_and_returns_to_the_windows_old_size(desktop, tmp_path):
    with Program(*game_command(tmp_path, "--size", "800x600"), env=desktop.env) as game:
        game.expect("ready")
        desktop.run("xdotool", "windowsize", "--sync", desktop.window(), 900, 640)
        for key, size in (("F11", (1280, 900)), ("alt+Return", (900, 640)), ("F11", (1280, 900))):
            desktop.key(key)
            eventually(lambda size=size: desktop.size() == size)
        game.process.send_signal(signal.SIGINT)
        assert game.finish() == 0
    with Program(*game_command(tmp_path), env=desktop.env) as game:
        game.expect("ready")
        eventually(lambda: desktop.size() == (1280, 900))
        desktop.key("F11")
        eventually(lambda: desktop.size() == (900, 640))


def test_a_killed_game_continues_at_the_same_move(desktop, tmp_path):
    with Program(*game_command(tmp_path, "--mode", "local"), env=desktop.env) as game:
        assert game.expect("ready") == game.events[0]
        desktop.key(*"1425")
        for _ in range(4):
            game.expect("moved")
    with Program(*game_command(tmp_path), env=desktop.env) as game:
        game.expect("ready")
        desktop.key("Return", "3")
        assert game.expect("round_over")["moves"] == "14253"


@pytest.mark.slow
def test_phones_opens_a_lobby_that_enter_starts_on_terms_of_its_own(desktop, tmp_path):
    options = "--phones --players Ann,Bob --rules classic --first-to 1 --interface 127.0.0.1"
    with Program(*game_command(tmp_path, *options.split()), env=desktop.env) as game:
        hosting = game.expect("hosting")
        assert [event["event"] for event in game.events] == ["ready", "hosting"]
        assert hosting["url"].startswith("http://127.0.0.1:")
        start_and_be_ready(desktop)
        started = game.expect("round_started")
        assert (started["x"], started["o"], started["rules"]) == ("Ann", "Bob", "classic")
        desktop.key(*"14253")
        assert game.expect("match_over")["winner"] == "Ann"
        game.process.send_signal(signal.SIGTERM)
        assert game.finish() == 0
    settings = Store(tmp_path).settings
    assert (settings.local_rules, settings.first_to) == (Rules.INFINITE, 3)


@pytest.mark.slow
def test_the_id_goes_through_the_real_clipboard(desktop, tmp_path):
    require("xclip")
    command = game_command(tmp_path, "--host", "0042", "--interface", "127.0.0.1")
    with Program(*command, env=desktop.env) as game:
        game.expect("hosting")
        desktop.key("ctrl+c")
        eventually(lambda: desktop.run("xclip", "-o", "-selection", "clipboard") == "0042")
        desktop.key("Escape")
        copy = ["xclip", "-selection", "clipboard"]
        subprocess.run(copy, input=b"00 43\n", env=desktop.env, check=True)
        desktop.key("ctrl+v", "Return")
        assert "0043" in game.expect("error")["message"]


@pytest.mark.slow
def test_two_windows_on_two_hosts_play_a_round_from_the_main_screen(tmp_path):
    with Network() as network, Desktop() as left, Desktop() as right:
        ann, bob = (
            host.start(*game_command(tmp_path / name, "--size", "1280x720"), env=desktop.env)
            for host, name, desktop in zip(network.lan(2), "ab", (left, right), strict=True)
        )
        ann.expect("ready")
        for spot in ((380, 438), (410, 300)):  # Play Online, Create New Game
            left.click(*spot)
        bob.expect("ready")
        right.key("Down", "Down", "Return", *ann.expect("hosting")["id"], "Return")
        assert (ann.expect("connected")["side"], bob.expect("connected")["side"]) == ("X", "O")
        for ply, cell in enumerate(ROUND):
            (right.key if ply % 2 else left.click_cell)(cell)
            assert ann.expect("moved") == bob.expect("moved")
        assert ann.expect("round_over")["moves"] == bob.expect("round_over")["moves"] == ROUND
        right.key("m", "m")  # the first asks, since leaving loses the match
        ann.expect("opponent_left")


@pytest.mark.slow
def test_the_title_of_a_window_that_is_out_of_sight_says_when_it_is_your_turn(desktop, tmp_path):
    with Network() as network, Desktop() as other:
        here, there = network.lan(2)
        host = here.start(*game_command(tmp_path / "a", "--host", "0042"), env=desktop.env)
        host.expect("hosting")
        window = desktop.window()

        def is_calling():
            return desktop.run("xdotool", "getwindowname", window).startswith("Your turn")

        desktop.run("xdotool", "windowminimize", "--sync", window)
        assert not is_calling()
        there.start(*game_command(tmp_path / "b", "--join", "0042"), env=other.env)
        host.expect("connected")
        eventually(is_calling)
        desktop.run("xdotool", "windowactivate", "--sync", window)
        eventually(lambda: not is_calling())


@pytest.mark.slow
def test_a_party_from_the_command_line_survives_a_kill_and_ends_with_standings(desktop, tmp_path):
    options = "--mode", "local", "--players", "Ann,Bob,Cat", "--first-to", "2"
    with Program(*game_command(tmp_path, *options), env=desktop.env) as game:
        started = game.expect("round_started")
        assert (started["x"], started["o"], started["starter"]) == ("Ann", "Bob", "X")
        desktop.key(*"14253")
        game.expect("round_over")
        game.process.kill()
    with Program(*game_command(tmp_path), env=desktop.env) as game:
        game.expect("ready")
        desktop.key("Return")
        desktop.key("Return")
        started = game.expect("round_started")
        assert (started["x"], started["o"], started["starter"]) == ("Ann", "Cat", "O")
        desktop.key(*"142596")
        over = game.expect("match_over")
    assert over["winner"] == "Ann"
    assert over["standings"] == [
        {"name": "Ann", "wins": 2},
        {"name": "Bob", "wins": 0},
        {"name": "Cat", "wins": 0},
    ]


@pytest.mark.slow
@pytest.mark.parametrize("way", ["direct", "brokers"])
def test_copies_come_back_by_themselves_when_a_killed_host_is_continued(desktop, tmp_path, way):
    with Network() as network:
        options = []
        if way == "direct":
            ann, bob = network.lan(2)
        else:
            server, ann, bob = network.homes()
            for name in "ab":
                (tmp_path / name).mkdir()
                broker = network.enter_context(Mosquitto(tmp_path / name, server))
                options += ["--broker", broker.url()]
        command = game_command(tmp_path / "data", *options)
        host = ann.start(*command, "--host", "--party", "knockout", env=desktop.env)
        hosting = host.expect("hosting")
        bot = sys.executable, "-m", "game", "bot", *options, "--join", hosting["id"]
        bots = [bob.start(*bot, "--delay", "0", "--level", "perfect") for _ in range(2)]
        assert [each.expect("connected")["side"] for each in bots] == [None, None]
        start_and_be_ready(desktop)
        host.expect("round_started")
        desktop.key("5")
        for each in (host, *bots):
            each.expect("moved")
        host.process.kill()
        for each in bots:
            each.expect("link_lost")
        again = ann.start(*command, env=desktop.env)
        again.expect("ready")
        desktop.key("Return")
        assert again.expect("hosting") == hosting
        for each in bots:
            each.expect("link_restored")
        # The first free cell loses to a perfect bot.
        eventually(lambda: again.all("round_over") or desktop.key(*"123456789"))
        result = again.expect("round_over")
        assert result["moves"].startswith("5")
        assert [each.expect("round_over") for each in bots] == [result, result]
