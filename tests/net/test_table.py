"""More than two copies, and a host that stops: over TCP, and through real brokers."""

import sys

import pytest

from game.engine import Side
from game.match.events import MatchOver, Moved, Reason, RoundOver, RoundStarted
from game.match.modes.mode import CommandId
from game.match.party import PartyFormat
from game.net.events import Connected, Failure, Hosting, LinkLost, LinkRestored, OpponentLeft
from game.net.protocol.messages import VERSION, Hello
from game.table.table import SCREEN
from tests.namespaces import PATIENCE
from tests.net.loopback import Loopback
from tests.net.players import GAME_ID, X_WINS

X, O = Side.X, Side.O  # noqa: E741
O_WINS = "915273"


def get_ready(net):
    net.agree()
    for copy in net.copies:
        if CommandId.READY in copy.offered:
            copy.press(CommandId.READY)
    net.until(lambda: all(copy.table.is_in_play for copy in net.copies))


def knockout_of_three(net):
    host = net.host(party=PartyFormat.KNOCKOUT, first_to=1)
    guests = [net.join(name=name) for name in ("Bob", "Cy")]
    host.press(CommandId.START)
    get_ready(net)
    return host, *guests


@pytest.fixture
def two_brokers(mosquitto, spare, tmp_path, quick):
    with Loopback(mosquitto, spare, folder=tmp_path) as net:
        yield net


def test_the_next_guest_starts_at_nought_with_none_of_the_last_ones_losses(net):
    host, guest = net.host(first_to=3), net.join()
    for moves in (X_WINS, O_WINS):  # O opens the second
        net.play(moves)
        get_ready(net)
    assert host.match.score == {X: 2, O: 0}
    net.quit(guest)
    newcomer = net.join(name="Cy")
    net.play(O_WINS)
    assert newcomer.match.score == {X: 0, O: 1}
    assert newcomer.history == [(O, Reason.LINE, O_WINS)]
    assert host.heard(Connected | OpponentLeft) == [Connected(X), OpponentLeft(), Connected(X)]


def test_a_third_copy_watches_and_guesses_and_records_nothing(net):
    host, guest, watcher = net.host(first_to=1), net.join(), net.join(name="Cy")
    if net.brokers:
        assert watcher.connection.waiting
        host.press(CommandId.ADMIT)
    net.until(lambda: CommandId.GUESS in watcher.offered)
    watcher.press(CommandId.GUESS)
    net.until(lambda: host.table.state.guesses.open)
    net.play(X_WINS)
    assert watcher.heard(Connected) == [Connected(None)]
    story = RoundStarted | Moved | RoundOver | MatchOver
    assert watcher.heard(story) == guest.heard(story) == host.heard(story)
    assert (watcher.history, len(guest.history)) == ([], 1)


def test_a_copy_that_waits_to_be_let_in_is_told_when_the_host_closes_the_game(net):
    host, guest = net.host(party=PartyFormat.STAYS_ON), net.join()
    host.table.press(SCREEN, CommandId.REMOVE, guest.player.id)  # from now on, newcomers must ask
    late = net.join(name="Cy")
    assert late.connection.waiting
    net.quit(host)
    net.until(lambda: late.failure)
    assert late.failure.message == "The host has closed the game."


def test_a_copy_that_will_not_watch_finds_a_match_full_and_disturbs_nothing(net):
    host, _ = net.host(), net.join()
    failure = net.join(name="Cy", may_watch=False).failure
    assert failure.reason is Failure.FULL
    net.play(X_WINS)
    assert (host.names, host.heard(LinkLost)) == (["Ann", "Bob"], [])


def test_copies_that_join_at_once_under_one_name_are_all_let_in(net):
    host = net.host(party=PartyFormat.STAYS_ON)
    puppets = [net.puppet_guest() for _ in range(3)]
    for number, puppet in enumerate(puppets):
        puppet.say(Hello(VERSION, GAME_ID, str(number) * 32, "Bob"))
    net.copies.remove(host)  # so that one frame has all three
    net.until(lambda: len(host.connection._worker.notices) >= len(puppets))
    host.mode.update(0)
    assert host.names == ["Ann", "Bob", "Bob 2", "Bob 3"]


def test_a_party_goes_on_at_the_same_move_after_its_host_is_killed_and_continued(net):
    host, *guests = knockout_of_three(net)
    net.play(X_WINS)
    get_ready(net)
    net.play("51")
    final = host.match.round
    net.crash(host)
    net.until(lambda: all(guest.heard(LinkLost) for guest in guests))
    net.skip(20)
    again = net.continue_host(host)
    assert again.heard(Hosting) == host.heard(Hosting)
    net.until(lambda: all(guest.heard(LinkRestored) for guest in guests))
    net.agree()
    assert again.match.round == final
    net.play("327")
    for guest in guests:
        assert guest.heard(MatchOver) == again.heard(MatchOver) != []
        assert set(guest.history) <= set(again.history)
    assert sum(len(guest.history) for guest in guests) == sum(
        host.player.id != id_ for played in again.match.rounds for id_ in played.players
    )


def test_a_guest_who_quits_after_the_host_was_killed_records_nothing(net):
    host, guest = net.host(), net.join()
    net.play("51")
    net.crash(host)
    net.until(lambda: guest.heard(LinkLost))
    net.skip(20)
    net.quit(guest)
    assert guest.history == []
    assert net.continue_host(host).match.round.moves == (5, 1)


def test_copies_wait_for_a_host_that_has_quit_a_party(direct, quick):
    host, *guests = knockout_of_three(direct)
    direct.quit(host)
    direct.until(lambda: all(guest.connection.goodbye for guest in guests))
    assert host.connection.wait_closed(PATIENCE)
    direct.continue_host(host)
    direct.until(lambda: all(guest.heard(LinkRestored) for guest in guests))
    assert not any(guest.heard(OpponentLeft) for guest in guests)


@pytest.mark.skipif(sys.platform != "linux", reason="needs broadcasts on loopback")
def test_a_guest_finds_its_continued_host_although_another_game_has_the_port(direct, quick):
    host, guest = direct.host(), direct.join()
    direct.play("5")
    direct.crash(host)
    port = direct.port
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("game.net.transport.tcp.PLAY_PORTS", [port])
        assert direct.host("0007", "Cy").heard(Hosting)[0].port == port
    again = direct.continue_host(host)
    direct.until(lambda: guest.heard(LinkRestored))
    direct.play("1", again, guest)


@pytest.mark.parametrize(
    ("moves", "result"), [("51", (X, Reason.LEFT, "51")), (O_WINS, (O, Reason.LINE, O_WINS))]
)
def test_removing_one_unnamed_guest_bars_no_other(net, moves, result):
    host, guest = net.host(), net.join(name="")
    net.play(moves)
    host.press(CommandId.REMOVE)
    net.until(lambda: guest.failure)
    assert guest.failure.reason is Failure.DECLINED
    assert host.history == guest.history == [result]
    net.quit(guest)

    again = net.join(name="Robert", token=guest.hello.token)
    assert again.connection.waiting
    host.press(CommandId.REFUSE)
    net.until(lambda: again.failure)
    other = net.join(name="")
    host.press(CommandId.ADMIT)
    net.until(lambda: other.table.is_in_play)


@pytest.mark.slow
def test_a_party_is_played_to_its_end_while_each_broker_is_down_in_turn(two_brokers):
    net, (first, second) = two_brokers, two_brokers.brokers
    first.stop()
    host, *guests = knockout_of_three(net)
    net.play(X_WINS[:2])
    first.start()
    second.stop()
    net.until(lambda: all(guest.heard(LinkRestored) for guest in guests))
    net.play(X_WINS[2:])
    get_ready(net)
    net.play(X_WINS)
    assert all(guest.heard(MatchOver) == host.heard(MatchOver) != [] for guest in guests)
