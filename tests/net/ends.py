"""Hosts and guests with real transports and links on loopback, and no game behind them."""

import secrets
import socket
import time
from collections import defaultdict
from contextlib import ExitStack
from functools import partial

from game.net.address import Target, parse_broker
from game.net.events import BrokerStatus, Failed, Hosting
from game.net.options import BrokerChoice, Options
from game.net.protocol.link import Opened, Received
from game.net.protocol.messages import VERSION, Hello
from game.net.rate_limits import IdRateLimit
from game.net.transport.hosting import serve
from game.net.transport.joining import find_and_join
from game.net.transport.worker import Worker
from tests.namespaces import PATIENCE
from tests.net.mosquitto import free_ports
from tests.net.players import GAME_ID


def greeting(name):
    """The only message that these ends use. A host sends one back."""
    return Hello(version=VERSION, game=GAME_ID, name=name, token="ab" * 16)


class End:
    def __init__(self, name, job, is_host):
        self.name = name
        self.worker = Worker(job)
        self.noticed = defaultdict(list)  # by type
        self._is_host = is_host

    def poll(self):
        while self.worker.notices:
            notice = self.worker.notices.popleft()
            self.noticed[type(notice)].append(notice)
            if isinstance(notice, Received if self._is_host else Opened):
                self.worker.send(notice.link, greeting(self.name))

    def close(self):
        self.worker.stop()
        assert self.worker.join(PATIENCE)

    @property
    def met(self):
        """Who has greeted this end, once for each link."""
        return [notice.message.name for notice in self.noticed[Received]]

    @property
    def link(self):
        return self.noticed[Received][-1].link

    @property
    def status(self):
        return [BrokerStatus(ready=False), *self.noticed[BrokerStatus]][-1]

    @property
    def failure(self):
        return next(iter(self.noticed[Failed]), None)

    @property
    def hosting(self):
        return next(iter(self.noticed[Hosting]), None)


class Ends(ExitStack):
    """Ends find each other without a broker only if they are given the same `home`."""

    def __init__(self):
        super().__init__()
        self._ends = []
        self._homes = defaultdict(lambda: free_ports(1, socket.SOCK_DGRAM)[0])

    def start_hosting(self, *urls, name="Ann", home=None, ids=(GAME_ID,), port=0, secret=None):
        options = self._options(urls, home or name)
        choice, secret = BrokerChoice(options.brokers), secret or secrets.token_bytes(32)
        limit = IdRateLimit(options.clock)
        job = partial(serve, ids, limit, options, choice, port=port, secret=secret)
        host = self._enter(End(name, job, is_host=True))
        host.use = lambda *urls: host.worker.call(partial(choice.change, _brokers(urls)))
        return host

    def host(self, *urls, **choices):
        host = self.start_hosting(*urls, **choices)
        self.until(lambda: host.hosting or host.failure)
        return host

    def start_joining(self, *urls, name="Bob", home=None, target=None):
        job = partial(find_and_join, target or Target(GAME_ID), self._options(urls, home or name))
        return self._enter(End(name, job, is_host=False))

    def join(self, *urls, **choices):
        guest = self.start_joining(*urls, **choices)
        self.until(lambda: guest.met or guest.failure)
        return guest

    def until(self, condition):
        deadline = time.monotonic() + PATIENCE
        while not condition():
            assert time.monotonic() < deadline, [dict(end.noticed) for end in self._ends]
            time.sleep(0.002)
            for end in self._ends:
                end.poll()

    def _options(self, urls, home):
        return Options(interface="127.0.0.1", brokers=_brokers(urls), search_port=self._homes[home])

    def _enter(self, end):
        self._ends.append(end)
        self.callback(end.close)
        return end


def _brokers(urls):
    return tuple(map(parse_broker, urls))
