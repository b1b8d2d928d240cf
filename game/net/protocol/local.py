"""A link whose two ends are in this process, on one thread: a phone's session and its host's."""

from collections import deque

from game.net.protocol.link import Clock, Link
from game.net.protocol.messages import Message
from game.net.protocol.notices import Network, Notice


class _LocalWire:
    far_end: Link

    def write(self, data: bytes) -> None:
        self.far_end.feed(data)

    def close(self) -> None:
        self.far_end.close()


def dial(guest: Network, host: Network, clock: Clock) -> Link:
    """Returns the guest's end. Nothing pings on it: it is up until one end closes it."""
    up, down = _LocalWire(), _LocalWire()
    up.far_end = Link(down, host.notices.append, clock, dialled=False)
    down.far_end = Link(up, guest.notices.append, clock, dialled=True)
    return down.far_end


def is_local(link: Link) -> bool:
    return isinstance(link.wire, _LocalWire)


class LocalNetwork:
    """Serves local links at once, and leaves any others to `beyond`."""

    def __init__(self, beyond: Network | None = None) -> None:
        self.notices: deque[Notice] = beyond.notices if beyond else deque()
        self._beyond = beyond

    def send(self, link: Link, message: Message) -> None:
        if self._beyond and not is_local(link):
            self._beyond.send(link, message)
        else:
            link.send(message)

    def drop(self, link: Link) -> None:
        if self._beyond and not is_local(link):
            self._beyond.drop(link)
        else:
            link.close()

    def stop(self) -> None:
        if self._beyond:
            self._beyond.stop()

    def join(self, timeout: float) -> bool:
        return self._beyond.join(timeout) if self._beyond else True
