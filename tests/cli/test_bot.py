import signal
import subprocess
import sys
from random import Random

import pytest

from game.ai.opponent import Level, Opponent
from game.ai.rating import START
from game.cli.bot import GIVE_UP_SECONDS, HOST_SECONDS, PODIUM_SECONDS, SKIP_SECONDS, Bot
from game.engine import Rules, Side, read_round
from game.match.events import MatchOver, Reason
from game.match.modes.mode import CommandId
from game.match.party import PartyFormat
from game.net.events import Failure, OpponentLeft
from tests.namespaces import PATIENCE, ROOT, Program
from tests.net.loopback import Loopback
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
        | {"x": "Rookie Bot", "o": "Rookie Bot 2"},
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
    with Program(*HASTY, "--host") as host, Program(*IDLE, "--join", address_of(host)) as guest:
        cell = guest.expect("moved")["cell"]
        guest.process.send_signal(getattr(signal, name))
        assert (host.finish(), guest.finish()) == (0, 0)
    left = {"event": "round_over", "moves": str(cell), "winner": "X", "reason": "left"}
    assert host.events[-3:] == [left, host.all("match_over")[0], {"event": "opponent_left"}]
    assert guest.events[-2:] == host.events[-3:-1]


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


@pytest.mark.slow
def test_a_bot_finds_a_match_for_two_full():
    with (
        Program(*IDLE, "--host") as host,
        Program(*IDLE, "--join", at := address_of(host)) as guest,
    ):
        guest.expect("connected")
        with Program(*IDLE, "--join", at) as third:
            assert (third.expect("error")["reason"], third.finish()) == ("full", 1)


@pytest.mark.slow
def test_bots_play_a_party_to_its_end_and_each_prints_all_of_it():
    with Loopback() as net:
        host = net.host(party=PartyFormat.KNOCKOUT, first_to=1)
        command = *HASTY, "--join", f"0042@127.0.0.1:{net.port}"
        bots = [net.enter_context(Program(*command, "--seed", seed)) for seed in range(3)]
        net.until(lambda: len(host.names) == 4)
        automate(host)
        net.until(lambda: all(bot.process.poll() is not None for bot in bots))
        assert [bot.finish() for bot in bots] == [0, 0, 0]
    first, *others = (bot.events for bot in bots)
    assert (first[0], first[-1]["event"]) == ({"event": "connected", "side": None}, "match_over")
    assert len(bots[0].all("round_over")) == 3
    assert others == [first, first]


def automate(copy, level=Level.ROOKIE, rounds=None):
    """From now on, a bot plays at that copy."""
    brain = Opponent(level, Random(1))
    bot = Bot(copy.mode, brain, 0, rounds)
    copy.update, bot.brain = bot.step, brain
    return bot


def test_a_bots_last_move_that_crosses_the_hosts_resignation_ends_in_the_hosts_result():
    world = World()
    guest = world.join()
    world.play("14259")
    bot = automate(guest, Level.PERFECT, rounds=1)
    bot.step(0)
    assert guest.match.position.is_over and not bot.is_done
    world.host.press(CommandId.RESIGN)
    world.until(lambda: bot.is_done)
    assert guest.results == world.host.results == [(Side.O, Reason.RESIGNED, "14259")]


def test_an_adaptive_bot_gets_stronger_when_it_is_beaten():
    world = World()
    guest = world.join()
    world.play("1425")
    bot = automate(guest, Level.ADAPTIVE)
    world.play("3")
    assert bot.brain.rating == START + 160


def test_a_bot_agrees_to_a_reset_even_after_it_has_pressed_ready():
    world = World()
    guest = world.join()
    world.play("14253")
    automate(guest)
    world.wait()
    world.host.press(CommandId.RESET)
    world.wait()
    assert world.host.table.is_in_play and world.host.match.score[Side.X] == 0


def test_a_hosting_bot_skips_a_guest_a_minute_after_they_went_away_and_then_gives_up():
    world = World()
    host, guest = world.host, world.join()
    automate(host)
    world.wait(2 * SKIP_SECONDS)  # thinking costs nothing
    world.crash(guest)
    world.wait(SKIP_SECONDS - 1)
    assert host.results == []
    world.wait(2)
    assert [result[:2] for result in host.results] == [(Side.X, Reason.LEFT)]
    world.wait(GIVE_UP_SECONDS - SKIP_SECONDS)
    assert host.heard(OpponentLeft)


def test_a_hosting_bot_goes_on_to_a_party_and_stays_until_the_last_guest_has_left():
    world = World(Rules.INFINITE, 1)
    host, first, second = world.host, world.join(), world.join("Cy")
    bot = automate(host)
    first.press(CommandId.RESIGN)
    world.wait(PODIUM_SECONDS + 1)
    assert host.table.state.is_party
    world.join("Di")
    world.quit(first)
    world.wait()
    assert not (bot.is_done or host.heard(OpponentLeft))
    for guest in (second, world.copies[-1]):
        world.quit(guest)
    world.wait()
    assert bot.is_done and len(host.heard(MatchOver)) == 2


def test_a_bot_gives_up_on_a_host_that_does_not_come_back():
    world = World()
    guest = world.join()
    bot = automate(guest)
    world.crash(world.host)
    bot.step(HOST_SECONDS - 1)
    assert guest.failure is None
    bot.step(1)
    assert (guest.failure.reason, guest.results) == (Failure.UNREACHABLE, [])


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


@pytest.mark.parametrize("may_return", [None, False], ids=["a window", "a bot"])
def test_a_party_waits_only_for_a_host_that_can_continue_it(may_return):
    world = World(party=PartyFormat.STAYS_ON)
    guests = world.join(), world.join("Cy")
    world.host.press(CommandId.START)
    world.host.connection.close(may_return)
    world.wait()
    for guest in guests:
        assert (guest.failure, bool(guest.heard(OpponentLeft))) == (None, may_return is False)
