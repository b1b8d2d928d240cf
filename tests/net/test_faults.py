"""What players get when things go wrong, over TCP and again through a real broker."""

import pytest

from game.engine import Rules, Side
from game.match.events import Moved, Reason, RoundStarted
from game.match.modes.mode import CommandId
from game.net.events import Failure, LinkLost, LinkRestored, OpponentLeft
from game.net.protocol.link import GREETING_SECONDS, MESSAGES_A_SECOND, SILENCE_SECONDS
from game.net.protocol.messages import MAX_LINE_BYTES, VERSION, Denial, Deny, Hello, Ping, encode
from game.net.transport import joining
from tests.namespaces import PATIENCE
from tests.net.players import GAME_ID, SIX_MARKS, X_WINS

HELLO = Hello(VERSION, GAME_ID, "e" * 32, "Eve")


def tapped(net, moves="", rules=Rules.INFINITE):
    host = net.host(rules=rules)
    guest, tap = net.join_through_tap()
    net.play(moves)
    return host, guest, tap


def until_all_hear(net, kind):
    net.until(lambda: all(copy.heard(kind) for copy in net.copies))


def test_play_goes_on_after_a_link_has_been_silent(net):
    host, guest, tap = tapped(net, "51")
    tap.silence()
    net.skip(SILENCE_SECONDS)
    until_all_hear(net, LinkLost)
    tap.mend()
    until_all_hear(net, LinkRestored)
    net.play("92")
    for copy in (host, guest):
        assert copy.heard(LinkLost | LinkRestored) == [LinkLost(), LinkRestored()]


@pytest.mark.parametrize("before", ["", "1"])
def test_a_move_sent_as_the_link_is_cut_arrives_once(net, before):
    host, guest, tap = tapped(net, before)
    tap.silence()
    net.move(5)
    tap.cut()
    until_all_hear(net, LinkLost)
    tap.mend()
    net.agree()
    assert host.heard(Moved) == guest.heard(Moved)
    assert [moved.cell for moved in guest.heard(Moved)] == [*map(int, before), 5]


@pytest.mark.parametrize(("moves", "winner"), [(X_WINS, Side.X), ("915273", Side.O)])
def test_the_win_stands_when_the_link_drops_at_the_winning_move(net, moves, winner):
    host, guest, tap = tapped(net, moves[:-1])
    tap.silence()
    net.move(moves[-1])
    tap.cut()
    until_all_hear(net, LinkLost)
    tap.mend()
    net.agree()
    assert host.history == guest.history == [(winner, Reason.LINE, moves)]


@pytest.mark.parametrize("leaving", Side)
def test_a_player_who_quits_loses_the_round_and_the_other_is_told(net, leaving):
    host, guest, _ = tapped(net, "5")
    leaver, stayer = (host, guest) if leaving is Side.X else (guest, host)
    net.quit(leaver)
    until_all_hear(net, OpponentLeft)
    assert host.history == guest.history == [(leaving.other, Reason.LEFT, "5")]
    assert stayer.heard(LinkLost | OpponentLeft) == [OpponentLeft()]


def test_if_both_quit_after_a_cut_of_over_a_minute_neither_records_anything(net):
    host, guest, tap = tapped(net, "51")
    tap.silence()
    net.skip(64)
    until_all_hear(net, LinkLost)
    net.skip(64)
    net.quit(guest)
    net.quit(host)
    assert host.history == guest.history == []
    assert host.store.saves.latest().snapshot.round.moves == (5, 1)


def test_a_guest_who_crashed_gets_their_player_back_only_if_the_host_agrees(net):
    host, crashed, tap = tapped(net, SIX_MARKS, Rules.MEMORY)
    tap.cut()
    until_all_hear(net, LinkLost)
    net.quit(crashed)

    stranger = net.join()
    host.press(CommandId.REFUSE)
    net.until(lambda: stranger.failure)
    assert stranger.failure.reason is Failure.DECLINED
    net.quit(stranger)

    guest = net.join()
    host.press(CommandId.ADMIT)
    net.agree()
    net.until(lambda: net.step(0.2) or not (guest.table.recap.running or host.table.recap.running))
    net.until(lambda: not guest.table.presence.is_recapping)
    net.play("3675421")
    assert guest.heard(RoundStarted) == []
    assert host.history == guest.history == [(Side.X, Reason.LINE, SIX_MARKS + "3675421")]


def test_an_id_is_gone_as_soon_as_its_host_stops(net, monkeypatch):
    monkeypatch.setattr(joining, "SEARCH_SECONDS", 0.5)
    monkeypatch.setattr(joining, "BROKER_SEARCH_SECONDS", 2)
    host = net.host()
    net.quit(host)
    assert host.connection.wait_closed(PATIENCE)
    failure = net.join().failure
    assert failure.reason is Failure.NOT_FOUND
    assert "Check the ID" in failure.message
    assert net.host().failure is None


def test_a_guest_does_not_come_back_to_another_game_under_the_same_id(net):
    host, puppet = net.host(), net.puppet_guest()
    puppet.say(Hello(VERSION, GAME_ID, "b" * 32, "Bob", returning=True))
    net.until(lambda: puppet.was_dropped)
    assert (puppet.heard(Deny), host.names) == ([Deny(Denial.SEAT_LOST)], ["Ann"])


def test_pressing_ready_at_once_begins_one_round(net):
    host, guest, _ = tapped(net, X_WINS)
    for copy in (host, guest):
        copy.press(CommandId.READY)
    net.until(lambda: guest.match.result is None)
    net.play("5")
    for copy in (host, guest):
        assert [event.starter for event in copy.heard(RoundStarted)] == [Side.X, Side.O]


@pytest.mark.parametrize(
    "data",
    [
        b"\x16\x03\x01 junk\n",
        encode(0, HELLO).strip().ljust(MAX_LINE_BYTES + 1) + b"\n",
        b"[" * 4000 + b"\n",
        b"",
    ],
    ids=["junk", "oversized", "nested", "no greeting"],
)
def test_a_caller_who_is_no_player_is_dropped_and_a_real_one_is_still_taken(net, data):
    host, puppet = net.host(), net.puppet_guest()
    if data:
        puppet.write(data)
    else:
        net.skipped += GREETING_SECONDS
    net.until(lambda: puppet.was_dropped)
    assert host.names == ["Ann"]
    assert net.join().table.is_in_play


def test_a_flood_is_dropped_and_a_real_player_can_still_play(net):
    host = net.host(options={"clock": lambda: 0})  # however slow the machine
    puppet = net.puppet_guest()
    puppet.say(HELLO)
    net.until(lambda: host.table.is_in_play)
    puppet.write(encode(0, Ping()) * MESSAGES_A_SECOND)
    until_all_hear(net, LinkLost)
    host.press(CommandId.REMOVE)
    guest = net.join()
    host.press(CommandId.ADMIT)
    net.until(lambda: guest.table.is_in_play)
