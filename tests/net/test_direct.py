"""Finding and reaching a host without a broker."""

import os
import socket
import subprocess
import sys
import threading
import time
from contextlib import ExitStack
from pathlib import Path

import pytest

from game.engine import Side
from game.net.address import Target
from game.net.events import Failure, Hosting, LinkLost
from game.net.protocol.link import PING_SECONDS
from game.net.protocol.messages import VERSION, Hello, Ping, State, decode, encode
from game.net.rate_limits import MAX_IDS
from game.net.transport.pool import MAX_LINKS
from tests.namespaces import PATIENCE, ROOT
from tests.net.mosquitto import free_ports
from tests.net.players import GAME_ID, X_WINS

linux_only = pytest.mark.skipif(sys.platform != "linux", reason="needs broadcasts on loopback")


def test_a_guest_joins_with_nothing_but_the_id_that_the_host_drew(direct):
    host = direct.host(None)
    game_id = host.connection.game_id
    assert host.heard(Hosting) == [Hosting(game_id, direct.port, host.connection.url)]
    assert host.connection.addresses == [f"127.0.0.1:{direct.port}"]
    guest = direct.join(Target(game_id))
    direct.play(X_WINS)
    assert (guest.names, guest.match.result.winner) == (["Ann", "Bob"], Side.X)


@linux_only
@pytest.mark.parametrize("address", [None, "127.0.0.1", "localhost"])
def test_several_hosts_share_a_machine_and_each_is_found(direct, quick, address):
    hosts = [direct.host(f"000{n}", name=str(n)) for n in range(3)]
    guests = [direct.join(Target(host.connection.game_id, address)) for host in hosts]
    assert [guest.names[0] for guest in guests] == ["0", "1", "2"]


def test_an_address_with_a_port_needs_no_udp(direct, quick):
    with socket.socket(type=socket.SOCK_DGRAM) as squatter:
        squatter.bind(("127.0.0.1", direct.host_options.search_port))
        direct.host()
        assert direct.join(Target(GAME_ID, "127.0.0.1", direct.port)).table.is_in_play


@linux_only
def test_an_id_in_use_cannot_be_claimed(direct):
    first, second = direct.host(), direct.host()
    assert (first.failure, second.failure.reason) == (None, Failure.ID_TAKEN)


@linux_only
def test_a_host_draws_again_when_its_id_is_taken(direct, monkeypatch):
    direct.host("0007")
    draws = iter([7, *range(8, 20)])
    monkeypatch.setattr("secrets.randbelow", lambda _: next(draws))
    assert direct.host(None).connection.game_id == "0008"


def test_a_wrong_id_or_a_closed_port_at_a_typed_address_is_not_found(direct, quick):
    direct.host()
    other_id = direct.join(Target("9999", "127.0.0.1", direct.port)).failure
    closed = direct.join(Target(GAME_ID, "127.0.0.1", *free_ports())).failure
    assert other_id.reason is closed.reason is Failure.NOT_FOUND
    assert "another ID" in other_id.message
    assert "firewall" in closed.message


def test_an_unknown_host_name_is_named(direct, no_names):
    failure = direct.join(Target(GAME_ID, "localhost")).failure
    assert failure.message.startswith("The name localhost is unknown")


def test_a_game_confined_to_loopback_does_not_even_look_another_name_up(direct, no_names):
    failure = direct.join(Target(GAME_ID, "elsewhere.invalid")).failure
    assert (failure.reason, no_names) == (Failure.UNREACHABLE, [])


def test_an_interface_that_the_machine_lacks_is_named(direct):
    failure = direct.host(options={"interface": "192.0.2.1"}).failure
    assert failure.reason is Failure.NETWORK
    assert failure.message.startswith("192.0.2.1 is not an address of this machine")


def test_a_server_that_is_no_game_gets_its_own_message(direct):
    with socket.create_server(("127.0.0.1", 0)) as server:
        server.settimeout(PATIENCE)
        guest = direct.start_joining(Target(GAME_ID, *server.getsockname()))
        with server.accept()[0] as caller:
            caller.sendall(b"HTTP/1.1 400 Bad Request\r\n\r\n")
    direct.until(lambda: direct.skip(1) or guest.failure)
    assert guest.failure.reason is Failure.UNREACHABLE


def test_guessing_ids_is_limited_over_udp_and_tcp_together(direct, quick):
    direct.host()
    with socket.socket(type=socket.SOCK_DGRAM) as asker:
        asker.settimeout(PATIENCE)
        asker.connect(("127.0.0.1", direct.host_options.search_port))
        for game_id in [*[GAME_ID] * 40, *range(1000, 1000 + MAX_IDS), GAME_ID]:
            asker.send(f"ttt-infinite seek {game_id} {'0' * 16}".encode())
            if game_id == GAME_ID:
                assert asker.recv(99) == f"ttt-infinite here {GAME_ID} {direct.port}".encode()
    failure = direct.join(Target("9999", "127.0.0.1", direct.port)).failure
    assert failure.reason is Failure.TOO_MANY_TRIES


def test_a_search_for_the_right_id_gets_no_answer_after_too_many_wrong_ones(direct, quick):
    direct.host()
    direct.skipped += 61  # the host's own claim has worn off
    with socket.socket(type=socket.SOCK_DGRAM) as asker:
        asker.settimeout(0.5)
        asker.connect(("127.0.0.1", direct.host_options.search_port))
        for game_id in [*range(1000, 1000 + MAX_IDS), GAME_ID]:
            asker.send(f"ttt-infinite seek {game_id} {'0' * 16}".encode())
        with pytest.raises(TimeoutError):
            asker.recv(99)


def test_a_crowd_of_silent_callers_does_not_keep_a_player_out(direct, quick):
    direct.host(options={"clock": lambda: 0})  # so that none of them times out
    with ExitStack() as crowd:
        address = ("127.0.0.1", direct.port)
        callers = [
            crowd.enter_context(socket.create_connection(address)) for _ in range(MAX_LINKS + 9)
        ]
        assert direct.join().table.is_in_play
        callers[0].settimeout(PATIENCE)
        assert callers[0].recv(1) == b""


@pytest.mark.slow
def test_pings_go_on_while_the_window_is_dragged_and_nothing_polls(direct, quick):
    host = direct.host()
    with socket.create_connection(("127.0.0.1", direct.port), PATIENCE) as guest:
        guest.sendall(encode(0, Hello(VERSION, GAME_ID, "0" * 32)))
        direct.until(lambda: host.table.is_in_play)
        with guest.makefile("rb") as lines:
            assert isinstance(decode(next(lines))[1], State)
            for number in range(1, 7):
                direct.skipped += PING_SECONDS
                guest.sendall(encode(number, Ping()))
                assert decode(next(lines))[1] == Ping()
        direct.step()
        assert (host.table.presence.away, host.heard(LinkLost)) == ((), [])


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
@pytest.mark.parametrize("route", ["direct", "apart"])
@pytest.mark.slow
def test_leaving_at_any_moment_frees_every_socket_and_thread(request, quick, route):
    def sockets():
        links = (os.path.realpath(path) for path in Path("/proc/self/fd").iterdir())
        return {link for link in links if "socket:" in link}

    net = request.getfixturevalue(route)
    sockets_before, threads_before = sockets(), set(threading.enumerate())
    for moment in (0, 0.001, 0.003, 0.01, 0.02, 0.04, 0.08):
        early = [net.start_hosting(None), net.start_joining()]
        time.sleep(moment)
        for player in early:
            net.quit(player)
    for player in (net.host(), net.join()):
        net.quit(player)
    net.until(lambda: set(threading.enumerate()) <= threads_before)
    assert sockets() <= sockets_before


@pytest.mark.slow
def test_the_brokers_libraries_are_loaded_only_when_there_is_a_broker():
    script = """if True:
        import sys
        from functools import partial
        from random import Random
        from game.ai.deals import Dealer
        from game.engine import Rules
        from game.match.modes.mode import Context
        from game.match.party.state import TableState
        from game.match.terms import Terms
        from game.net.address import Target
        from game.net.guest import Guest, dial
        from game.net.host import Host
        from game.net.options import Options
        from game.net.protocol.messages import VERSION, Hello
        from game.storage.settings import Settings
        from game.table.hosted import HostedTable
        assert "asyncio" not in sys.modules
        options = Options(interface="127.0.0.1", search_port=int(sys.argv[1]))
        context = Context(Settings, Random(), Dealer(Random()))
        table = HostedTable(TableState((), Terms(Rules.CLASSIC), None), context)
        host = Host(table, options, id, "0042")
        guest = Guest(Hello(VERSION, "0042", "0" * 32), partial(dial, Target("0042"), options), id)
        while not (guest.is_seated or guest.failure):
            host.update(0), guest.update(0), host.wait_closed(0.01)
        print(guest.is_seated, *{"paho", "nacl", "certifi", "pygame"} & set(sys.modules))
    """
    command = [sys.executable, "-c", script, str(*free_ports(1, socket.SOCK_DGRAM))]
    assert subprocess.check_output(command, cwd=ROOT, text=True).strip() == "True"
