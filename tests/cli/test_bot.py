import signal
import subprocess
import sys
from random import Random

import pytest

from game.ai.opponent import Level, Opponent
from game.cli.bot import Bot
from game.engine import Rules, read_round
from game.match.events import Reason
from game.net.protocol import messages
from tests.namespaces import PATIENCE, ROOT, Program
from tests.net.mosquitto import free_ports
from tests.net.simulation import World

BOT = (sys.executable, "-m", "game", "bot", "--interface", "127.0.0.1", "--level", "rookie")
HASTY = (*BOT, "--delay", "0")
IDLE = (*BOT, "--delay", "60")


def address_of(host):
    hosting = host.expect("hosting")
    return f"{hosting['id']}@127.0.0.1:{hosting['port']}"


@pytest.mark.parametrize("rules", Rules)
@pytest.mark.slow
def test_two_bots_play_their_rounds_and_tell_the_same_story(rules):
    with (
        Program(*HASTY, "--host", "--rules", rules.value, "--rounds", 2, "--seed", 1) as host,
        Program(*HASTY, "--join", address_of(host), "--seed", 2) as guest,
    ):
        assert (host.finish(), guest.finish()) == (0, 0)
    assert host.events[1:3] == [
        {"event": "connected", "side": "X"},
        {"event": "round_started", "starter": "X", "rules": rules.value, "dealt": 0}
        | dict.fromkeys("xo", "Rookie Bot"),
    ]
    assert guest.events == [
        {"event": "connected", "side": "O"},
        *host.events[2:],
        {"event": "opponent_left"},
    ]
    rounds = [read_round(event["moves"], rules) for event in host.all("round_over")]
    assert [(r.starter.value, r.position.is_over) for r in rounds] == [("X", True), ("O", True)]


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no SIGTERM")
@pytest.mark.parametrize("name", ["SIGTERM", "SIGHUP"])
@pytest.mark.slow
def test_a_bot_that_is_stopped_says_goodbye(name):
    with Program(*IDLE, "--host") as host, Program(*IDLE, "--join", address_of(host)) as guest:
        guest.expect("round_started")
        guest.process.send_signal(getattr(signal, name))
        assert (host.finish(), guest.finish()) == (0, 0)
    left = {"event": "round_over", "moves": "", "winner": "X", "reason": "left"}
    assert (host.events[-2:], guest.events[-1]) == ([left, {"event": "opponent_left"}], left)


@pytest.mark.slow
def test_a_hosting_bot_lets_a_guest_who_crashed_back_in():
    with Program(*HASTY, "--host", "--rounds", 1) as host:
        address = address_of(host)
        with Program(*IDLE, "--join", address) as crashing:
            crashing.expect("moved")
        host.expect("link_lost")
        with Program(*HASTY, "--join", address) as guest:
            assert (host.finish(), guest.finish()) == (0, 0)
    assert host.all("link_restored")
    assert host.all("round_over") == guest.all("round_over")


@pytest.mark.parametrize("host_is_released", [False, True])
def test_a_last_move_that_crosses_the_hosts_resignation_ends_in_the_hosts_result(
    monkeypatch, host_is_released
):
    if host_is_released:
        monkeypatch.setattr(messages, "FEATURES", ())
    world, told = World(), []
    guest = world.join()
    bot = Bot(guest, Opponent(Level.PERFECT, Random(1)), 0, 1, told.append)
    world.play(guest, "14259")
    bot.step()
    world.host.resign()
    while not bot.is_done:
        world.step()
    guest.close()
    world.wait()
    assert world.host.match.result.reason is (Reason.RESIGNED if host_is_released else Reason.LINE)
    assert (told[-1], bot.recorder.finished_rounds) == (world.host.match.result, 1)


def test_a_bot_that_cannot_join_says_why_in_one_line_and_in_the_stream():
    command = [*BOT, "--join", f"0042@127.0.0.1:{free_ports()[0]}"]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, timeout=PATIENCE)
    assert done.returncode == 1
    assert done.stdout.startswith('{"event": "error", "reason": "not_found"')
    assert done.stderr.count("\n") == 1 and "was not found" in done.stderr


def test_a_hosting_bot_reports_a_broker_that_is_down_without_its_password():
    url = f"mqtt://ann:sesame@127.0.0.1:{free_ports()[0]}"
    with Program(*BOT, "--host", "--broker", url) as host:
        host.expect("hosting")
        assert host.expect("error")["reason"] == "broker"
    assert "sesame" not in str(host.events)


def test_the_bot_never_imports_pygame():
    script = "import sys, game.cli.main, game.cli.bot; sys.exit('pygame' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", script], cwd=ROOT).returncode == 0
