"""Real players with real sockets, all on loopback and all polled by the test's own thread."""

import math
import socket
import time
from contextlib import ExitStack, closing
from dataclasses import replace
from functools import partial

from game.engine import Rules
from game.match.terms import Terms
from game.net import online
from game.net.address import Target, parse_broker
from game.net.online import Options, Phase
from game.net.options import BrokerChoice
from game.net.protocol.link import Closed, Opened, Received
from game.net.rate_limits import IdRateLimit
from game.net.transport.hosting import serve
from game.net.transport.joining import find_and_join
from game.net.transport.worker import Worker
from tests.namespaces import PATIENCE
from tests.net.mosquitto import free_ports
from tests.net.tap import Tap

GAME_ID = "0042"


class Puppet:
    """An end with a real transport and no session, which says only what a test makes it say."""

    def __init__(self, job):
        self.worker = Worker(job)

    def close(self):
        self.worker.stop()
        self.worker.join(PATIENCE)

    def noticed(self, kind):
        return [notice for notice in list(self.worker.notices) if isinstance(notice, kind)]

    @property
    def link(self):
        """Its first."""
        return self.noticed(Opened | Received)[0].link

    @property
    def was_dropped(self):
        return Closed(self.link) in self.noticed(Closed)

    def heard(self, kind):
        return [n.message for n in self.noticed(Received) if isinstance(n.message, kind)]

    def say(self, *messages):
        for message in messages:
            self.worker.send(self.link, message)

    def write(self, data):
        self.worker.call(partial(self.link.wire.write, data))


class Loopback(ExitStack):
    """With a `mosquitto`, hosts and guests are on different networks and can meet only there."""

    def __init__(self, mosquitto=None):
        super().__init__()
        self.mosquitto = mosquitto
        self.events = {}
        self.skipped = 0.0  # seconds by which the players' clock is ahead
        self.port = None  # the latest host's
        here, elsewhere = free_ports(2, socket.SOCK_DGRAM)  # so that tests never hear each other
        brokers = (parse_broker(mosquitto.url()),) if mosquitto else ()
        self.host_options = Options(
            "Ann", "127.0.0.1", brokers, here, lambda: time.monotonic() + self.skipped
        )
        self.guest_options = replace(
            self.host_options, name="Bob", search_port=elsewhere if mosquitto else here
        )

    def start_hosting(self, game_id=GAME_ID, rules=Rules.INFINITE, **changes):
        options = replace(self.host_options, **changes)
        return self._enter(online.host(Terms(rules), None, options, game_id))

    def host(self, *args, **kwargs):
        host = self.start_hosting(*args, **kwargs)
        self.until(lambda: host.phase is not Phase.CLAIMING)
        if host.addresses:
            self.port = int(host.addresses[0].rpartition(":")[2])
        return host

    def start_joining(self, target=None, **changes):
        options = replace(self.guest_options, **changes)
        return self._enter(online.join(target or Target(GAME_ID), options))

    def join(self, *args, **kwargs):
        guest = self.start_joining(*args, **kwargs)
        self.until(lambda: guest.phase is not Phase.SEARCHING)
        return guest

    def join_through_tap(self):
        tap = Tap(self.mosquitto.ports["mqtt"] if self.mosquitto else self.port)
        self.enter_context(closing(tap))
        if self.mosquitto:
            return self.join(brokers=(parse_broker(self.mosquitto.url(port=tap.port)),)), tap
        return self.join(Target(GAME_ID, "127.0.0.1", tap.port)), tap

    def puppet_guest(self):
        puppet = Puppet(partial(find_and_join, Target(GAME_ID), self.guest_options))
        self.enter_context(closing(puppet))
        self.until(lambda: puppet.noticed(Opened))
        return puppet

    def puppet_host(self):
        options = self.host_options
        job = partial(
            serve,
            [GAME_ID],
            IdRateLimit(time.monotonic),
            options,
            BrokerChoice(options.brokers),
            port=None,
            secret=bytes(range(32)),
        )
        puppet = self.enter_context(closing(Puppet(job)))
        self.until(lambda: puppet.worker.notices)
        return puppet

    def until(self, condition):
        deadline = time.monotonic() + PATIENCE
        while not condition():
            assert time.monotonic() < deadline, list(self.events.values())
            time.sleep(0.002)
            for player in self.events:
                player.poll()

    def skip(self, seconds):
        """Puts the players' clock forward, in steps too short for them to take for sleep."""
        for _ in range(math.ceil(seconds)):
            self.skipped += 1
            for player in self.events:
                player.poll()

    def reach(self, phase, *players):
        self.until(lambda: all(player.phase is phase for player in players))

    def agree(self, host, guest):
        self.until(lambda: host.match.snapshot() == guest.match.snapshot())

    def play(self, host, guest, cells):
        for cell in cells:
            mover = host if host.match.to_move is host.side else guest
            if mover.match.must_pick:
                mover.choose(mover.match.position.oldest)
            mover.choose(int(cell))
            self.agree(host, guest)

    def heard(self, player, kind):
        return [event for event in self.events[player] if isinstance(event, kind)]

    def _enter(self, player):
        self.events[player] = []
        player.listen(self.events[player].append)
        player.match.listen(self.events[player].append)
        self.callback(_see_off, player)
        return player


def _see_off(player):
    player.close()
    assert player.wait_closed(PATIENCE)
