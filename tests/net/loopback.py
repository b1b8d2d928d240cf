"""Real players with real sockets, all on loopback and all polled by the test's own thread."""

import math
import socket
import time
from contextlib import closing
from dataclasses import replace
from functools import partial
from unittest.mock import patch

from game.net.address import Target, parse_broker
from game.net.events import Hosting
from game.net.guest import dial
from game.net.options import BrokerChoice, Options
from game.net.protocol.link import Closed, Opened, Received
from game.net.rate_limits import IdRateLimit
from game.net.transport.hosting import serve
from game.net.transport.joining import find_and_join
from game.net.transport.worker import Worker
from tests.namespaces import PATIENCE
from tests.net.mosquitto import free_ports
from tests.net.players import GAME_ID, Players
from tests.net.tap import Tap


class Puppet:
    """An end with a real transport and no game, which says only what a test makes it say."""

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
        self.worker.send(self.link, *messages)

    def write(self, data):
        self.worker.call(partial(self.link.wire.write, data))


class Loopback(Players):
    """With `brokers`, hosts and guests are on different networks and can meet only there."""

    now = staticmethod(time.monotonic)

    def __init__(self, *brokers, folder=None):
        super().__init__(folder)
        self.brokers = brokers
        self.skipped = 0.0  # seconds by which the links' clock is ahead
        self.port = None  # the latest host's
        here, elsewhere = free_ports(2, socket.SOCK_DGRAM)  # so that tests never hear each other
        self.host_options = Options(
            "127.0.0.1",
            tuple(parse_broker(each.url()) for each in brokers),
            here,
            lambda: time.monotonic() + self.skipped,
        )
        self.guest_options = replace(self.host_options, search_port=elsewhere if brokers else here)
        self.enter_context(patch("game.net.guest.LAST_WORD_SECONDS", 5))  # for a busy machine

    def start_hosting(self, game_id=GAME_ID, name="Ann", options=None, **terms):
        table = self.new_table(name, **terms)
        return self._mind(
            self.add_host(table, replace(self.host_options, **options or {}), game_id)
        )

    def host(self, *args, **kwargs):
        return self._await_id(self.start_hosting(*args, **kwargs))

    def continue_host(self, stopped):
        return self._await_id(self._mind(self.add_continued_host(stopped, self.host_options)))

    def start_joining(self, target=None, name="Bob", options=None, **fields):
        target = target or Target(GAME_ID)
        connect = partial(dial, target, replace(self.guest_options, **options or {}))
        return self._mind(self.add_guest(connect, name, target.game_id, **fields))

    def join(self, *args, **kwargs):
        """Returns once the guest has an answer."""
        guest = self.start_joining(*args, **kwargs)
        self.until(lambda: guest.connection.is_seated or guest.connection.waiting or guest.failure)
        if guest.failure:
            self.quit(guest)
        return guest

    def join_through_tap(self):
        broker = next(iter(self.brokers), None)
        tap = self.enter_context(closing(Tap(broker.ports["mqtt"] if broker else self.port)))
        if broker:
            return self.join(options={"brokers": (parse_broker(broker.url(port=tap.port)),)}), tap
        return self.join(Target(GAME_ID, "127.0.0.1", tap.port)), tap

    def crash(self, host):
        """It says no goodbye, and does nothing more to its table."""
        self.copies.remove(host)
        host.connection._worker.stop()
        host.connection._is_closed = True
        assert host.connection.wait_closed(PATIENCE)

    def puppet_guest(self):
        puppet = Puppet(partial(find_and_join, Target(GAME_ID), self.guest_options))
        self.enter_context(closing(puppet))
        self.until(lambda: puppet.noticed(Opened))
        return puppet

    def puppet_host(self):
        options, limit = self.host_options, IdRateLimit(time.monotonic)
        choice = BrokerChoice(options.brokers)
        job = partial(serve, [GAME_ID], limit, options, choice, port=0, secret=bytes(range(32)))
        puppet = self.enter_context(closing(Puppet(job)))
        self.until(lambda: puppet.noticed(Hosting))
        return puppet

    def step(self, seconds=0.002):
        time.sleep(0.002)
        for copy in self.copies:
            copy.update(seconds)

    def skip(self, seconds):
        """Puts every clock forward."""
        for _ in range(math.ceil(seconds)):
            self.skipped += 1
            self.step(1)

    def _await_id(self, host):
        self.until(lambda: host.heard(Hosting) or host.failure)
        if host.failure:
            self.quit(host)
        else:
            self.port = host.heard(Hosting)[0].port
        return host

    def _mind(self, copy):
        self.callback(self._see_off, copy)
        return copy

    def _see_off(self, copy):
        with patch("game.net.guest.LAST_WORD_SECONDS", 0):
            copy.mode.close()
        assert copy.connection.wait_closed(PATIENCE)
