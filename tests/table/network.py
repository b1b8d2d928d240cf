"""Stands in for the network's thread and its sockets. The links and their encoding are real."""

from collections import deque
from enum import Enum, auto

from game.net.events import Hosting, OwnAddresses, PageStatus
from game.net.protocol.link import Link


class Signal(Enum):
    GOOD = auto()
    SLOW = auto()  # what is sent arrives once the signal is good again
    SILENT = auto()  # what is sent is lost, and neither end is told
    CUT = auto()  # both ends are told


class Clock:
    now = 0.0

    def __call__(self):
        return self.now


class Wire:
    """One direction of a connection."""

    def __init__(self):
        self.on_the_way = deque()  # bytes, and then None if it has been closed

    def write(self, data):
        self.on_the_way.append(data)

    def close(self):
        self.on_the_way.append(None)


class Worker:
    """Does at once what `game.net.transport.worker.Worker` does on its thread."""

    def __init__(self, *notices):
        self.notices = deque(notices)
        self.is_running = True

    def call(self, order):
        order()

    def send(self, link, *messages):
        link.send(*messages)

    def drop(self, link):
        link.close()

    def stop(self):
        self.is_running = False

    def join(self, timeout):
        return True


def listener(game_id):
    """A host's worker, which has claimed that ID."""
    return Worker(PageStatus(27200), OwnAddresses(["192.168.0.1"]), Hosting(game_id, 27183))


class Connection:
    """Two links, a guest's and a host's. `source` is None for one through a broker."""

    def __init__(self, guest, host, clock, source):
        self.workers = guest, host
        self.links = (
            Link(Wire(), guest.notices.append, clock, dialled=True),
            Link(Wire(), host.notices.append, clock, dialled=False, source=source),
        )

    @property
    def is_open(self):
        return any(link.is_open for link in self.links)

    def carry(self, signal):
        """Returns whether anything arrived."""
        has_carried = False
        for link, other, worker in zip(self.links, self.links[::-1], self.workers, strict=True):
            link.tick()
            if signal is Signal.CUT or not worker.is_running:
                link.close()
            sent = link.wire.on_the_way
            if signal in (Signal.SILENT, Signal.CUT):
                sent.clear()
            while sent and signal is Signal.GOOD:
                data, has_carried = sent.popleft(), True
                other.close() if data is None else other.feed(data)
        return has_carried
