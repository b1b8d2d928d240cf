"""What players get when things go wrong, over TCP and again through a real broker."""

import pytest

from game.engine import Round, Rules, Side
from game.match.events import Moved, Reason, Restored, RoundOver, RoundStarted
from game.net.events import Failure, LinkLost, LinkRestored, OpponentLeft
from game.net.online import Offer, Phase
from game.net.protocol.hold import HOLD_SECONDS
from game.net.protocol.link import GREETING_SECONDS, MESSAGES_A_SECOND, SILENCE_SECONDS, Received
from game.net.protocol.messages import (
    MAX_LINE_BYTES,
    VERSION,
    Denial,
    Deny,
    Hello,
    Move,
    Ping,
    Reject,
    Seat,
    Welcome,
    encode,
)
from game.net.transport import joining
from tests.net.loopback import GAME_ID

HELLO = Hello(VERSION, GAME_ID, "Eve", "e" * 32)
X_WINS = "14253"


@pytest.fixture(params=["direct", pytest.param("apart", marks=pytest.mark.slow)])
def net(request, quick):
    return request.getfixturevalue(request.param)


def tapped(net, moves="", rules=Rules.INFINITE):
    host = net.host(rules=rules)
    guest, tap = net.join_through_tap()
    net.play(host, guest, moves)
    return host, guest, tap


def test_a_silent_link_means_reconnecting_with_the_seat_held(net):
    host, guest, tap = tapped(net, "51")
    tap.silence()
    net.skip(SILENCE_SECONDS)
    net.reach(Phase.RECONNECTING, host, guest)
    assert 0 < host.hold_left <= HOLD_SECONDS
    tap.mend()
    net.reach(Phase.PLAYING, host, guest)
    net.play(host, guest, "92")
    for player in (host, guest):
        assert net.heard(player, LinkLost | LinkRestored) == [LinkLost(), LinkRestored()]


@pytest.mark.parametrize("before", ["", "1"])
def test_a_move_sent_as_the_link_is_cut_arrives_once(net, before):
    host, guest, tap = tapped(net, before)
    tap.silence()
    (guest if before else host).choose(5)
    tap.cut()
    net.reach(Phase.RECONNECTING, host, guest)
    tap.mend()
    net.agree(host, guest)
    assert net.heard(host, Moved) == net.heard(guest, Moved)
    assert [moved.cell for moved in net.heard(guest, Moved)] == [*map(int, before), 5]


@pytest.mark.parametrize(("moves", "winner"), [(X_WINS, Side.X), ("915273", Side.O)])
def test_the_win_stands_when_the_loser_drops_at_the_winning_move(net, moves, winner):
    host, guest, tap = tapped(net, moves[:-1])
    tap.cut()
    (host if winner is Side.X else guest).choose(int(moves[-1]))
    net.reach(Phase.RECONNECTING, host, guest)
    tap.mend()
    net.agree(host, guest)
    won = RoundOver(Round.of(moves=map(int, moves)), winner, Reason.LINE)
    assert net.heard(host, RoundOver) == net.heard(guest, RoundOver) == [won]


@pytest.mark.parametrize("leaving", Side)
def test_a_player_who_quits_loses_the_round_and_the_other_is_told(net, leaving):
    host, guest, _ = tapped(net, "5")
    leaver, stayer = (host, guest) if leaving is Side.X else (guest, host)
    leaver.close()
    net.reach(Phase.ALONE, stayer)
    lost = RoundOver(Round.of(moves=[5]), leaving.other, Reason.LEFT)
    assert net.heard(stayer, LinkLost | RoundOver | OpponentLeft) == [lost, OpponentLeft()]
    assert net.heard(leaver, RoundOver) == [lost]


def test_after_a_minute_whoever_stayed_may_wait_on_or_claim_the_round(net):
    host, guest, tap = tapped(net, "5")
    tap.cut()
    net.reach(Phase.RECONNECTING, host, guest)
    host.claim()
    assert host.match.result is None
    net.skip(HOLD_SECONDS)
    net.reach(Phase.OVERDUE, host, guest)
    guest.keep_waiting()
    host.claim()
    assert (guest.phase, host.phase) == (Phase.RECONNECTING, Phase.ALONE)
    assert (host.match.result.winner, host.match.result.reason) == (Side.X, Reason.LEFT)
    tap.mend()
    net.reach(Phase.FAILED, guest)
    assert guest.failure.reason is Failure.SEAT_LOST
    assert net.heard(guest, RoundOver) == net.heard(host, RoundOver)


def test_a_guest_who_crashed_gets_the_seat_back_only_if_the_host_agrees(net):
    host, crashed, tap = tapped(net, "275891", Rules.MEMORY)
    tap.cut()
    crashed.close()
    net.reach(Phase.RECONNECTING, host)

    stranger = net.join(name="Eve")
    assert (stranger.phase, host.seat_request) == (Phase.AWAITING_CONSENT, "Eve")
    host.answer_seat_request(False)
    net.reach(Phase.FAILED, stranger)
    assert stranger.failure.reason is Failure.DECLINED

    guest = net.join()
    host.answer_seat_request(True)
    net.reach(Phase.PLAYING, host, guest)
    assert net.heard(guest, Restored | RoundStarted) == [Restored()]
    net.play(host, guest, "3675421")
    assert guest.match.result.winner is Side.X


def test_an_id_is_gone_as_soon_as_its_host_stops(net, monkeypatch):
    monkeypatch.setattr(joining, "SEARCH_SECONDS", 2 if net.mosquitto else 0.5)
    host = net.host()
    host.close()
    assert host.wait_closed(30)
    failure = net.join().failure
    assert failure.reason is Failure.NOT_FOUND
    assert "Check the ID" in failure.message
    assert net.host().phase is Phase.WAITING


def test_a_guest_does_not_come_back_to_another_game_under_the_same_id(net):
    host = net.host()
    puppet = net.puppet_guest()
    puppet.say(Hello(VERSION, GAME_ID, "Bob", "b" * 32, seen=3))
    net.until(lambda: puppet.was_dropped)
    assert (puppet.heard(Deny), host.phase) == ([Deny(Denial.NO_SUCH_GAME)], Phase.WAITING)


def test_a_third_player_finds_the_game_full_and_disturbs_nothing(net):
    host, guest, _ = tapped(net, "14")
    failure = net.join(name="Cy").failure
    assert failure.reason is Failure.FULL
    assert failure.message.startswith("This game is full")
    net.play(host, guest, "253")
    assert (host.opponent_name, net.heard(host, LinkLost)) == ("Bob", [])


def test_asking_for_the_next_round_at_once_counts_as_agreed_once(net):
    host, guest, _ = tapped(net, X_WINS)
    host.offer(Offer.NEXT_ROUND)
    guest.offer(Offer.NEXT_ROUND)
    net.until(lambda: guest.match.result is None)
    net.play(host, guest, "5")
    for player in (host, guest):
        assert [event.starter for event in net.heard(player, RoundStarted)] == [Side.X, Side.O]


def test_a_host_tells_a_guest_of_another_version_its_own(net):
    host = net.host()
    puppet = net.puppet_guest()
    puppet.say(Hello(VERSION + 1))
    net.until(lambda: puppet.was_dropped)
    assert (puppet.heard(Deny), host.phase) == ([Deny(Denial.VERSION, VERSION)], Phase.WAITING)


def test_a_guest_of_a_newer_host_is_told_to_update(net):
    puppet, guest = net.puppet_host(), net.start_joining()
    net.until(lambda: puppet.noticed(Received))
    puppet.say(Deny(Denial.VERSION, VERSION + 1))
    net.reach(Phase.FAILED, guest)
    assert guest.failure.reason is Failure.VERSION
    assert "You should update" in guest.failure.message


def test_the_host_refuses_a_move_that_is_out_of_turn_or_illegal(net):
    host, puppet = net.host(), net.puppet_guest()
    puppet.say(HELLO, Move(1, 0, 1))
    net.until(lambda: puppet.heard(Reject))
    host.choose(5)
    puppet.say(Move(1, 1, 5))
    net.until(lambda: len(puppet.heard(Reject)) == 2)
    assert puppet.heard(Reject) == [Reject("not your turn"), Reject("taken")]
    assert host.match.round.moves == (5,)


def test_the_guest_refuses_a_move_that_is_out_of_turn_or_illegal(net):
    puppet, guest = net.puppet_host(), net.start_joining()
    net.until(lambda: puppet.noticed(Received))
    seat = Seat("", Rules.INFINITE, None, None, 1, Side.X, (0, 0), (0, 0), False, None, None)
    puppet.say(Welcome(0, None), seat, Move(1, 0, 5), Move(1, 1, 1))
    net.until(lambda: puppet.heard(Reject))
    guest.choose(9)
    puppet.say(Move(1, 2, 9))
    net.until(lambda: len(puppet.heard(Reject)) == 2)
    assert puppet.heard(Reject) == [Reject("not your turn"), Reject("taken")]
    assert guest.match.round.moves == (5, 9)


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
    assert host.phase is Phase.WAITING
    assert net.join().phase is Phase.PLAYING


def test_a_flood_is_dropped_and_a_real_player_can_still_have_the_seat(net):
    host, puppet = net.host(clock=lambda: 0), net.puppet_guest()  # however slow the machine
    puppet.say(HELLO)
    net.reach(Phase.PLAYING, host)
    puppet.write(encode(0, Ping()) * MESSAGES_A_SECOND)
    net.reach(Phase.RECONNECTING, host)
    host.reset()
    assert net.join().phase is Phase.PLAYING
